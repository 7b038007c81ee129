from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.chronicles.services import change_settings, settings_of
from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from downtime.ground import rent, rules, terms
from downtime.ground.joins import waiting_for
from downtime.models import Rent
from salon.boons.models import Boon
from tests.downtime.ground.steps import APRIL, CHORE, MINOR, told
from tests.salon.ledger.steps import house_rule
from tests.support.game import fresh


def owed_boons():
    return list(
        Boon.objects.filter(stage="owed").values_list("debtor__name", "creditor__name", "rank")
    )


@pytest.mark.parametrize(
    ("after", "through", "months"),
    [
        (date(1994, 3, 1), date(1994, 3, 31), []),
        (date(1994, 3, 31), APRIL, [APRIL]),
        (APRIL, date(1994, 4, 2), []),
        (date(1994, 11, 30), date(1995, 1, 1), [date(1994, 12, 1), date(1995, 1, 1)]),
    ],
)
def test_rent_falls_due_with_each_first_night_that_opens(after, through, months):
    assert rules.first_nights(after, through) == months


def test_a_boon_rent_writes_its_boon_once_on_the_first_night(game, estate):
    estate.let()
    game.turn(skip_to=date(1994, 3, 31))
    assert owed_boons() == []
    game.turn()
    game.turn()
    assert owed_boons() == [("Ada", "Bea", "minor")]
    assert told(game.player, "Rent for") == ["Rent for Old Town: Ada owes Bea a minor boon."]


def test_the_terms_show_what_became_of_each_boon_to_those_party_to_it(game, estate):
    let = estate.let()
    game.turn(skip_to=date(1994, 4, 1))
    assert "Boon owed" in estate.page(game.player, "terms", let.pk)
    boon, cy = Rent.objects.get().boon, game.character("Cy", player=None)
    with open_entry(estate.teller, "boon", "Passed on and repaid") as entry:
        boon = entry.load(boon)
        entry.set(boon, "creditor_id", cy.pk)
        entry.set(boon, "stage", "repaid")
    assert "Boon repaid" in estate.page(game.player, "terms", let.pk)
    assert "Boon repaid" not in estate.page(estate.bea.player, "terms", let.pk)


def test_skipping_ahead_charges_every_month_and_reverses_with_the_night(game, estate):
    estate.let()
    night, _ = game.turn(skip_to=date(1994, 6, 10))
    assert [each.month.month for each in Rent.objects.order_by("pk")] == [4, 5, 6]
    assert len(owed_boons()) == 3
    estate.undo(night)
    assert owed_boons() == [] and not Rent.objects.exclude(state="").exists()
    game.turn(skip_to=APRIL)
    assert len(owed_boons()) == 1


def test_rent_takes_as_many_queries_for_many_tenants_as_for_two(game, estate):
    def queries():
        with open_entry(estate.teller, "rent", "Rent") as entry:
            with CaptureQueriesContext(connection) as made:
                rent.rents_fall_due(entry, since=date(1994, 2, 28))
            return len(made)

    estate.let()
    estate.let(CHORE, game.character("Cy"))
    few = queries()
    for n in range(12):
        estate.let((MINOR, CHORE)[n % 2], game.character(f"Tenant {n}"))
    assert queries() == few


def test_a_chore_is_owed_until_the_holder_marks_it_done(game, estate):
    estate.let(CHORE)
    night, _ = game.turn(skip_to=APRIL)
    due = Rent.objects.get()
    assert owed_boons() == []
    assert [each.what for each in waiting_for(estate.bea.player)] == ["Ada owes rent for Old Town"]
    with pytest.raises(Refusal, match="for Bea to say"):
        rent.settle(game.player, due)
    rent.settle(estate.bea.player, due)
    assert fresh(due).state == "done" and waiting_for(game.player) == []
    with pytest.raises(Refusal, match="Reverse the later change first"):
        estate.undo(night)


def test_terms_that_are_unanswered_or_ended_pay_nothing(game, estate):
    terms.make_move(game.player, estate.let(), "end")
    terms.propose(game.player, estate.fief, estate.ada, MINOR)
    game.turn(skip_to=APRIL)
    assert not Rent.objects.exists()


def test_no_rent_falls_due_with_hunting_off(game, estate):
    estate.let()
    seen = settings_of(game.chronicle)
    change_settings(estate.teller, replace(seen, systems=["holdings"]), seen=seen)
    game.turn(skip_to=APRIL)
    assert not Rent.objects.exists()


def test_an_agreement_is_not_reversed_once_its_rent_has_fallen_due(game, estate):
    estate.let()
    agreed = game.last_entry()
    game.turn(skip_to=APRIL)
    with pytest.raises(Refusal, match="has fallen due since"):
        estate.undo(agreed)


def test_the_boons_that_may_be_rent_are_a_house_rule(game, estate):
    major = MINOR._replace(rank="major")
    with pytest.raises(Refusal, match="trivial and minor"):
        estate.let(major)
    house_rule(game, "ground.rent_ranks", ["major"])
    assert estate.let(major).stage == "agreed"
