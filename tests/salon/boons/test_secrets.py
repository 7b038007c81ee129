import pytest

from chronicle.journal.reading import lines_for
from salon.boons.recording import Debt
from salon.boons.rules import Move
from salon.boons.services import record
from tests.salon.boons.steps import told


def everything_seen_by(court, reader):
    looks = [("home", {}), ("my_boons", {}), ("boon_web", {})]
    for query in ({}, {"kept": "both"}, {"kept": "private"}, {"kept": "both", "q": "Ada"}):
        looks += [("boons", query), ("boons", query | {"stage": "proposed"})]
    looks += [(name, {"of": court.ada.pk, "kept": "both"}) for name in ("boons", "boon_web")]
    return [court.reads(reader, name, **query) for name, query in looks], told(reader.player)


def test_a_private_boon_changes_nothing_that_the_harpy_or_anyone_else_can_see(court):
    readers = court.harpy(), court.cy
    court.owes(court.ada, court.cy, "minor")
    before = [everything_seen_by(court, reader) for reader in readers]

    private = court.broken(court.ada, court.bea, "life", registered=False)
    court.does(court.ada, private, Move.DISPUTE)
    unconfirmed = record(court.ada.player, Debt(court.ada, court.bea, "major"))

    assert [everything_seen_by(court, reader) for reader in readers] == before
    for reader in readers:
        for pk in (private.pk, unconfirmed.pk):
            assert court.get(reader, "boon", pk).status_code == 404
            assert court.get(reader, "boon_move", pk, "forgive").status_code == 404
            assert court.get(reader, "rule_on_boon", pk).status_code == 404


def test_its_parties_and_staff_do_see_it(court):
    court.owes(court.ada, court.bea, terms="The body in the well", registered=False)
    game = court.game
    for member in (court.ada.player, court.bea.player, game.narrator, game.auditor):
        page = game.client(member).get(game.url("boons"), {"kept": "private", "q": "well"})
        assert "The body in the well" in page.text


def test_brought_onto_the_register_it_shows_to_all_but_its_remarks_only_to_the_harpy(court):
    harpy, boon = court.harpy(), court.broken(court.ada, court.bea, registered=False)
    court.does(court.bea, boon, Move.REGISTER)

    assert told(harpy.player) == ["The major boon that Ada owes Bea stands broken."]
    assert "For cause" in court.reads(harpy, "boon", boon.pk)
    page = court.reads(court.cy, "boon", boon.pk)
    assert "Bea declared it broken" in page and "For cause" not in page


def test_a_former_creditor_follows_a_private_boon_only_until_it_left_her(court):
    boon = court.owes(court.ada, court.bea, registered=False)
    court.does(court.bea, boon, Move.TRANSFER, to=court.cy)

    def seen():
        return court.reads(court.bea, "boon", boon.pk), everything_seen_by(court, court.bea)

    before, dot = seen(), court.played("Dot")
    court.does(court.cy, boon, Move.TRANSFER, to=dot)
    court.does(dot, boon, Move.FORGIVE)

    assert "Bea transferred it to Cy" in before[0]
    assert seen() == before
    assert "Cy transferred it to Dot" in court.reads(court.ada, "boon", boon.pk)


@pytest.mark.parametrize("name", ["boons", "my_boons", "boon_web"])
def test_an_unrevealed_party_is_someone_unknown_to_the_other_and_nobody_to_the_rest(court, name):
    hidden = court.game.character("The Lodger", player=None, revealed=False)
    before = court.reads(court.cy, name)
    court.owes(hidden, court.ada)

    assert court.reads(court.cy, name) == before
    page = court.get(court.ada, name).text
    assert "Someone unknown" in page and "Lodger" not in page and f"of={hidden.pk}" not in page
    assert "Lodger" not in " ".join(told(court.ada.player))
    assert "No boon like that" in court.reads(court.ada, "boons", q="Lodger")
    assert court.get(court.ada, "boon_web", of=hidden.pk).status_code == 404


def test_a_character_is_found_by_the_name_she_goes_by(court):
    court.owes(court.played("Lucrezia", known_as="The Widow"), court.bea)

    assert "The Widow owes Bea" in court.reads(court.cy, "boons", q="widow")
    assert "No boon like that" in court.reads(court.cy, "boons", q="lucrezia")
    assert "Lucrezia" not in " ".join(told(court.bea.player))


def test_the_journal_does_not_tell_a_player_who_plays_the_other_side(court):
    boon = court.does(court.bea, court.owes(court.ada, court.bea), Move.TRANSFER, to=court.cy)
    court.does(court.cy, boon, Move.CALL)

    for her in (court.ada, court.bea, court.cy):
        lines = lines_for(her.player, [her.pk]).filter(kind="boon")
        assert {line.entry.actor for line in lines} == {her.player}
    filed = lines_for(court.game.auditor).filter(entry__action="boon.transfer")
    assert {line.character_id for line in filed} >= {court.bea.pk, court.cy.pk}
