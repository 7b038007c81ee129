import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.reversal import Blocked, reverse
from chronicle.journal.writing import Machine, open_entry
from chronicle.models import Role
from chronicle.refusal import Refusal
from salon.boons import judging
from salon.boons.judging import Amendment
from salon.boons.models import Boon
from salon.boons.reading import broken_for
from salon.boons.recording import Debt, mark_punished, write_confirmed
from salon.boons.rules import Move, Stage
from salon.boons.services import last_step, make_move, record
from sheets.models import State
from sheets.states.services import set_state
from tests.salon.boons.steps import told, waits
from tests.support.filling import form_on, words
from tests.support.game import fresh, post


def test_a_owes_b_and_b_transfers_it_to_c_so_a_owes_c_and_the_history_shows_all_three(court):
    boon = court.does(court.bea, court.owes(court.ada, court.bea), Move.TRANSFER, to=court.cy)

    assert (boon.debtor, boon.creditor, boon.rank, boon.stage) == (
        court.ada,
        court.cy,
        "major",
        "owed",
    )
    page = court.reads(court.played("Dot"), "boon", boon.pk)
    assert "Ada recorded it: Ada owes Bea" in page
    assert "Bea transferred it to Cy" in page
    news = "Bea transferred the major boon (Ada to Bea) to Cy."
    assert told(court.ada.player)[-1] == told(court.cy.player)[-1] == news


def test_a_recorded_boon_waits_for_the_other_side_alone(court):
    boon = record(court.ada.player, Debt(court.bea, court.ada, "minor"))

    assert waits(court.bea.player) == ["Bea owes Ada a minor boon?"]
    assert waits(court.ada.player) == waits(court.teller) == []
    with pytest.raises(Refusal, match="for its debtor to answer"):
        court.does(court.ada, boon, Move.CONFIRM)
    for outsider in (court.cy.player, court.teller, court.game.narrator, court.game.auditor):
        with pytest.raises(Refusal, match="Only its debtor and whoever holds it"):
            make_move(outsider, boon, Move.CONFIRM)
    assert court.does(court.bea, boon, Move.CONFIRM).stage == Stage.OWED
    assert waits(court.bea.player) == []


def test_storytellers_confirm_for_their_own_characters_and_narrators_do_not(court):
    prince = court.game.character("The Prince", player=None)
    boon = record(court.ada.player, Debt(prince, court.ada, "minor"))

    assert waits(court.teller) == ["The Prince owes Ada a minor boon?"]
    with pytest.raises(Refusal):
        make_move(court.game.narrator, boon, Move.CONFIRM)
    assert make_move(court.teller, boon, Move.CONFIRM).stage == Stage.OWED
    assert not court.game.last_entry().override


def test_a_storyteller_does_not_confirm_a_boon_for_the_character_she_plays(court):
    own = court.game.character("Own", player=court.teller)
    prince = court.game.character("The Prince", player=None)
    first, second = (record(court.teller, Debt(own, prince, "life")) for _ in range(2))
    make_move(court.teller, first, Move.CONFIRM)
    assert court.game.last_entry().own_character

    colleague = court.game.member("colleague", Role.STORYTELLER)
    with pytest.raises(Refusal, match="Another storyteller"):
        make_move(court.teller, second, Move.CONFIRM)
    assert make_move(colleague, second, Move.CONFIRM).stage == Stage.OWED


def test_a_boon_between_players_is_written_by_staff_only_as_an_override(court):
    debt = Debt(court.ada, court.bea, "minor")
    with pytest.raises(Refusal, match="reason for the override"):
        record(court.teller, debt)
    with pytest.raises(Refusal, match="your own character"):
        record(court.cy.player, debt, regardless="I say so")

    assert record(court.teller, debt, regardless="Agreed at the table").stage == Stage.OWED
    assert court.game.last_entry().override


def test_what_cannot_be_recorded(court):
    with pytest.raises(Refusal, match="to herself"):
        court.owes(court.ada, court.ada)
    with pytest.raises(Refusal, match="trivial, minor, major, blood and life"):
        court.owes(court.ada, court.bea, "enormous")
    assert not Boon.objects.exists()


def test_what_cannot_be_transferred(court):
    boon = court.owes(court.ada, court.bea)
    for to, refusal in [(court.ada, "Forgive it"), (court.bea, "already"), (None, "Name the")]:
        with pytest.raises(Refusal, match=refusal):
            court.does(court.bea, boon, Move.TRANSFER, to=to)
    with pytest.raises(Refusal, match="Only its creditor"):
        court.does(court.ada, boon, Move.TRANSFER, to=court.cy)
    court.does(court.bea, boon, Move.TRANSFER, to=court.cy)
    with pytest.raises(Refusal, match="whoever holds it now"):
        court.does(court.bea, boon, Move.REPAY)


def test_a_called_boon_waits_on_the_debtor_and_her_claim_on_the_creditor(court):
    boon = court.owes(court.ada, court.bea)
    with pytest.raises(Refusal, match="Say why"):
        court.does(court.bea, boon, Move.CALL, words=" ")
    court.does(court.bea, boon, Move.CALL)
    assert waits(court.ada.player) == ["Bea has called in a major boon"]

    court.does(court.ada, boon, Move.CLAIM)
    assert waits(court.ada.player) == []
    assert waits(court.bea.player) == ["Ada says that a major boon is repaid"]

    assert court.does(court.bea, boon, Move.REPAY).stage == Stage.REPAID
    assert waits(court.bea.player) == []


def test_a_sleeper_makes_no_move(court):
    boon = court.owes(court.ada, court.bea)
    set_state(court.teller, court.bea, State.TORPOR, seen=State.IN_PLAY, reason="Staked")
    with pytest.raises(Refusal, match="in torpor"):
        court.does(court.bea, boon, Move.FORGIVE)
    with pytest.raises(Refusal, match="in torpor"):
        court.owes(court.bea, court.ada)


def test_a_form_drawn_before_an_amendment_does_not_confirm_it(court):
    boon = record(court.bea.player, Debt(court.ada, court.bea, "minor"))
    seen = last_step(boon)
    judging.amend(court.teller, boon, Amendment.of(boon)._replace(rank="life"), reason="Misheard")

    with pytest.raises(Refusal, match="changed while you were reading"):
        court.does(court.ada, boon, Move.CONFIRM, seen=seen)


def test_a_transfer_sent_twice_acts_once(court):
    boon = court.owes(court.ada, court.bea, registered=False)
    client, url = (
        court.game.client(court.bea.player),
        court.game.url("boon_move", boon.pk, "transfer"),
    )
    form = form_on(client.get(url)) | {"to": "Cy"}
    for _ in range(2):
        assert "has changed hands" in words(client.post(url, form, follow=True))
    assert boon.steps.filter(move=Move.TRANSFER).count() == 1


def test_a_player_with_two_characters_says_which_is_owed(court):
    second = court.game.character("Zed")
    form = {"own": second.pk, "side": "creditor", "other": "bea", "rank": "blood"}
    client = court.game.client(court.ada.player)
    post(client, court.game.url("record_boon"), form | {"terms": "A vein", "kept": "private"})

    boon = Boon.objects.get()
    assert (boon.debtor, boon.creditor, boon.registered) == (court.bea, second, False)


def test_the_harpy_rules_on_a_registered_dispute_and_her_ruling_is_final(court):
    harpy, boon = court.harpy(), court.broken(court.ada, court.bea)
    court.does(court.ada, boon, Move.DISPUTE)
    assert waits(harpy.player) == waits(court.teller) == ["A major boon is in dispute"]
    assert "needs a ruling" in told(harpy.player)[-1]
    assert not broken_for(harpy.player)

    judging.rule(harpy.player, boon, Stage.BROKEN, words="I saw it")

    assert broken_for(harpy.player).get().broken_entry_id is not None
    assert "Hester ruled it broken" in court.reads(court.cy, "boon", boon.pk)
    with pytest.raises(Refusal, match="has been judged"):
        court.does(court.ada, boon, Move.DISPUTE)


def test_a_harpy_rules_neither_on_her_own_boon_nor_on_a_private_one(court):
    harpy = court.harpy()
    for boon in (court.owes(court.ada, harpy), court.owes(court.ada, court.bea, registered=False)):
        court.does(court.ada, boon, Move.DISPUTE)
        assert waits(harpy.player) == []
        assert "needs a ruling" in told(court.teller)[-1]
        for member in (harpy.player, court.cy.player, court.game.narrator):
            with pytest.raises(Refusal, match="for a storyteller"):
                judging.rule(member, boon, Stage.VOID, words="No")
        assert judging.rule(court.teller, boon, Stage.VOID, words="No").stage == Stage.VOID
        with pytest.raises(Refusal, match="not in dispute"):
            judging.rule(court.teller, boon, Stage.OWED, words="Yes")


def punish(court, harpy, boon):
    with open_entry(harpy.player, "test", "Stripped Status") as entry:
        mark_punished(entry, boon, by=harpy)


def test_a_broken_major_boon_waits_on_the_harpy_until_she_punishes_it(court):
    harpy, minor = court.harpy(), court.broken(court.cy, court.bea, "minor")
    court.broken(court.cy, court.bea, "life", registered=False)
    boon = court.broken(court.ada, court.bea)
    declared = court.game.last_entry()

    assert list(broken_for(harpy.player)) == [minor, boon]
    assert broken_for(harpy.player, court.ada).get().broken_entry_id == declared.pk
    assert (waits(harpy.player), waits(court.teller)) == (["Ada broke a major boon"], [])

    punish(court, harpy, boon)
    assert waits(harpy.player) == []
    assert "Hester punished the breaking of it" in court.reads(court.cy, "boon", boon.pk)
    with pytest.raises(Refusal, match="punished already"):
        punish(court, harpy, boon)
    with pytest.raises(Blocked):
        reverse(court.teller, declared, reason="A slip")


def test_it_waits_on_the_storytellers_when_no_other_player_is_harpy(court):
    court.broken(court.ada, court.bea)
    assert waits(court.teller) == ["Ada broke a major boon"]
    court.harpy(court.ada)
    assert (waits(court.ada.player), waits(court.teller)) == ([], ["Ada broke a major boon"])


def test_an_amendment_is_an_override_that_the_history_shows(court):
    boon = court.owes(court.ada, court.bea)
    wanted = Amendment.of(boon)._replace(creditor=court.cy, rank="minor", stage="called")
    with pytest.raises(Refusal, match="Only a storyteller"):
        judging.amend(court.game.narrator, boon, wanted, reason="Her heir")
    with pytest.raises(Refusal, match="needs a reason"):
        judging.amend(court.teller, boon, wanted, reason="")
    with pytest.raises(Refusal, match="Change something"):
        judging.amend(court.teller, boon, Amendment.of(boon), reason="Her heir")
    judging.amend(court.teller, boon, wanted, reason="Her heir")

    assert court.game.last_entry().override
    assert Amendment.of(fresh(boon)) == wanted
    assert "passed from Bea to Cy, and it is now called in" in court.reads(
        court.ada, "boon", boon.pk
    )


def test_both_sides_hear_of_a_reversal_whichever_of_them_made_the_move(court):
    court.owes(court.ada, court.bea)
    reverse(court.teller, court.game.last_entry(), reason="A slip of the thumb")
    for each in (court.ada, court.bea):
        assert told(each.player)[-1].endswith("A slip of the thumb")


def test_a_history_is_reversed_from_its_end_and_the_boon_is_never_deleted(court):
    boon, entries = record(court.ada.player, Debt(court.ada, court.bea, "major")), []
    states = []
    for who, move, more in [
        (court.bea, Move.CONFIRM, {}),
        (court.bea, Move.TRANSFER, {"to": court.cy}),
        (court.cy, Move.CALL, {}),
        (court.ada, Move.DISPUTE, {}),
        (court.cy, Move.FORGIVE, {}),
    ]:
        entries.append(court.game.last_entry())
        states.append(fresh(boon).snapshot())
        court.does(who, boon, move, **more)
    latest = court.game.last_entry()
    for entry, state in zip(reversed(entries), reversed(states), strict=True):
        with pytest.raises(Blocked):
            reverse(court.teller, entry, reason="Out of turn")
        reverse(court.teller, latest, reason="A slip")
        assert fresh(boon).snapshot() == state
        latest = entry
    reverse(court.teller, latest, reason="Never agreed")

    assert "Struck out" in court.reads(court.ada, "boon", boon.pk)
    assert boon.steps.count() == 6
    with pytest.raises(Refusal, match="struck out"):
        court.does(court.bea, boon, Move.CONFIRM)


def test_agreed_boons_are_written_in_the_same_queries_however_many(court):
    def queries(count):
        with (
            CaptureQueriesContext(connection) as made,
            open_entry(Machine(court.teller.chronicle_id), "test", "Rent") as entry,
        ):
            write_confirmed(entry, [Debt(court.ada, court.bea, "trivial", "Rent")] * count)
        return len(made)

    assert queries(1) == queries(40)
    assert Boon.objects.filter(stage=Stage.OWED).count() == 41


@pytest.mark.parametrize("name", ["boons", "my_boons", "boon_web"])
def test_an_unannounced_ending_changes_nothing_that_the_other_side_sees(court, name):
    court.owes(court.ada, court.bea)
    court.owes(court.bea, court.ada, "minor")
    before = court.reads(court.ada, name)
    court.end(court.bea, announce=False)

    assert court.reads(court.ada, name) == before


def test_she_can_still_deal_with_someone_whose_end_is_not_announced(court):
    owed, other = court.owes(court.bea, court.ada), court.owes(court.cy, court.ada)
    court.end(court.bea, announce=False)

    assert court.does(court.ada, owed, Move.CALL).stage == Stage.CALLED
    assert court.does(court.ada, other, Move.TRANSFER, to=court.bea).creditor == court.bea
    assert record(court.ada.player, Debt(court.ada, court.bea, "minor")).awaits == "creditor"
    assert waits(court.bea.player) == []
    with pytest.raises(Refusal, match="Bea is destroyed"):
        court.does(court.bea, owed, Move.CLAIM)


def test_an_announced_ending_leaves_her_boons_dormant_until_it_is_reversed(court):
    boon = court.owes(court.bea, court.ada)
    court.end(court.bea, announce=True)

    assert "Dormant" in court.reads(court.ada, "my_boons")
    assert "Nobody owes anybody" in court.reads(court.ada, "boon_web")
    with pytest.raises(Refusal, match="debtor has left play"):
        court.does(court.ada, boon, Move.CALL)
    with pytest.raises(Refusal, match="Bea has left play"):
        court.owes(court.ada, court.bea)

    reverse(court.teller, court.game.last_entry(), reason="She got out")
    assert court.does(court.ada, boon, Move.CALL).stage == Stage.CALLED


def test_one_bargain_recorded_by_both_sides_is_not_owed_twice(court):
    debt = Debt(court.ada, court.bea, "major", "The fire")
    first = record(court.ada.player, debt)

    with pytest.raises(Refusal, match=rf"Ada has already recorded .* \(no. {first.pk}\)"):
        record(court.bea.player, debt._replace(terms="That business with the fire"))
    record(court.bea.player, debt._replace(rank="minor"))
    court.does(court.bea, first, Move.CONFIRM)
    record(court.bea.player, debt)

    assert Boon.objects.count() == 3


def test_the_harpy_is_told_how_to_close_a_breach_that_she_cannot_punish(court):
    boon = court.broken(court.ada, court.bea)

    assert "ask a storyteller to mark it punished" in court.reads(court.harpy(), "boon", boon.pk)
