"""A boon is recorded, confirmed, transferred, disputed and ruled on."""

import pytest

from tests.salon.boons.steps import Court

pytestmark = pytest.mark.needs("chromium")


def test_a_boon_is_confirmed_passed_on_disputed_and_ruled_on(visit, game):
    court = Court(game)
    harpy = court.harpy()

    ada = visit().sign_in(court.ada.player)
    ada.go("Salon", "Boons")
    ada.follow("Record the first")
    ada.field("Ada owes it").check()
    ada.field("Major, worth 3 Traits").check()
    ada.fill({"The other side": "Bea", "What it is for": "Buried the story of the fire"})
    ada.press("Record it")
    ada.sees("It is not a boon until Bea confirms it")

    bea = visit().sign_in(court.bea.player)
    bea.follow("Ada owes Bea a major boon?")
    bea.press("Confirm it")
    bea.follow("Transfer it")
    bea.fill({"Transfer it to": "Cy"})
    bea.press("Transfer it")
    bea.sees("Bea transferred it to Cy")

    ada.go("Salon", "Boons")
    ada.follow("My boons")
    ada.follow("Ada owes Cy")
    ada.follow("Dispute it")
    ada.fill({"What is wrong": "The story ran anyway"})
    ada.press("Dispute it")

    judge = visit().sign_in(harpy.player)
    judge.follow("A major boon is in dispute")
    judge.follow("Rule on it")
    judge.field("Still owed, and not broken").check()
    judge.fill({"Your reasons": "It ran without her name"})
    judge.press("Give your ruling")
    judge.sees("Hester ruled it still owed")
    judge.go("Salon", "Boons")
    judge.follow("Who owes whom")
    judge.follow("Cy: is owed 3")
    judge.sees("Around Cy", "1 major")
