"""Ground is granted, let and paid for, and Domain is laid on it and disputed."""

from datetime import date

import pytest

pytestmark = pytest.mark.needs("chromium")


def test_ground_is_granted_let_for_a_chore_and_paid_for(visit, game):
    game.town()
    game.character("Ada")
    game.character("Elder", player=None)

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Downtime", "Ground")
    teller.follow("Old Town")
    teller.follow("Name a holder")
    teller.fill({"Holder": "Elder", "Reason": "By decree"})
    teller.press("Write it in")

    ada = visit().sign_in(game.player)
    ada.go("Downtime", "Ground")
    ada.follow("Old Town")
    ada.sees("Hunting there is poaching")
    ada.follow("Ask for hunting rights")
    ada.field("A chore").check()
    ada.fill({"In words": "sweep the yard"})
    ada.press("Ask")

    teller.go("Queue")
    teller.follow("Ada asks to hunt in Old Town")
    teller.follow("Agree to them")
    teller.press("Agree to them")
    game.turn(skip_to=date(1994, 4, 1))
    teller.go("Queue")
    teller.follow("Ada owes rent for Old Town")
    teller.follow("Mark it done")
    teller.press("Mark it done")

    ada.go("Downtime", "Ground")
    ada.follow("Terms")
    ada.follow("Ada in Old Town")
    ada.sees("April 1994", "Done")


def test_domain_is_claimed_recognised_and_stands_in_a_dispute(visit, game):
    game.town()
    game.character("Ada", traits={"Domain": 2})
    game.character("Elder", player=None)

    ada = visit().sign_in(game.player)
    ada.go("Downtime", "Ground")
    ada.follow("Domain")
    ada.fill({"Ground": "Old Town", "Dots": "2"})
    ada.press("Set her Domain there")
    ada.follow("Old Town")
    ada.follow("Raise a dispute")
    ada.fill({"Against": "Elder", "Her case": "He feeds on my street"})
    ada.press("Bring it to the court")

    teller = visit(laptop=True).sign_in(game.storyteller)
    teller.go("Queue")
    teller.follow("Ada claims Domain in Old Town")
    teller.press("Answer her")
    teller.go("Queue")
    teller.follow("Ada has brought a dispute")
    teller.sees("Standing 2", "Standing 0")
    teller.field("Ada").check()
    teller.fill({"The ruling": "The street is hers"})
    teller.press("Give the ruling")
    teller.sees("The court finds for")
