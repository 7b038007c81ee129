from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.http import QueryDict

from chronicle import clock
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import Machine, open_entry
from chronicle.models import Entry
from chronicle.refusal import Refusal
from desk.checks.looking import audited, worth_a_look
from desk.history.statement import statement_of
from desk.imports import opening
from desk.imports.cargo import Debt, Remark, Sheet, Thread, XpChange
from desk.imports.experience import BRIDGE
from desk.imports.models import Claimant
from desk.imports.reading import player_names
from desk.imports.undoing import undo
from desk.paper.forms import OrderForm
from desk.plots.models import Plot
from desk.plots.services import link
from salon.actions.aiming import targets
from sheets.characters.reading import traits_of
from sheets.experience.cap import earned_by_month
from sheets.experience.services import award_xp
from sheets.models import Character, Coterie, Note
from sheets.notes.services import add_note
from sheets.traits.services import set_traits
from tests.desk.imports.flow import BRAWL, bring, found, her, sheet, xp
from tests.support.game import fresh

POLICE = ("influence", "Police")


@pytest.fixture
def game(live_game):
    return live_game


def play(game, traits=None, **details):
    with open_entry(game.storyteller, "sheet.edit", "Play") as entry:
        character = entry.load(her())
        set_traits(entry, character, traits or {})
        for name, value in details.items():
            entry.set(character, name, value)


def award(game, amount=2):
    award_xp(game.storyteller, [her()], Decimal(amount), category="Attendance", reason="Came")


def test_a_history_keeps_its_days_and_is_bridged_to_the_totals(game):
    history = [xp(9, 0, -7, "Potence"), xp(2, "4.5")]
    source = bring(game, sheet(totals=(10, -3), xp_history=history))
    rows = statement_of(game.storyteller, her()).movements
    assert [(m.day, m.change, m.remark) for m in rows[:2]] == [
        (date(2019, 3, 2), Decimal("4.5"), "Came to the game"),
        (date(2019, 3, 9), -7, "Potence"),
    ]
    assert {m.remark for m in rows[2:]} == {BRIDGE}
    assert (rows[-1].balance.earned, rows[-1].balance.unspent) == (10, -3)
    assert (her().xp_earned, her().xp_unspent) == (10, -3)
    assert not earned_by_month([her().pk])
    assert "does not add up" in found(source, "skipped")[0].how
    history_page = game.client(game.storyteller).get(game.url("history", her().pk))
    assert "9 March 2019: Potence" in history_page.text


def test_odd_sheets_arrive_and_a_second_import_changes_nothing(game):
    long, odd = "N" * 90, {("abilities", "x" * 70 + end): 9 for end in "ab"}
    details = {"generation": 0, "blood": 99, "clan": "C" * 50, "state": "lost", "sire": "A\0b"}
    sheets = [sheet(long + "a"), sheet(long + "b"), sheet(traits=odd, details=details)]
    sheets += [sheet("mara voss"), sheet("Mara Voss (2)"), sheet(" ")]
    assert len(found(bring(game, *sheets), "added")) == 6
    assert len({each.name.casefold() for each in Character.objects.all()}) == 6
    assert sorted(traits_of(her()).values()) == [2, 3, 9, 9]
    assert (her().generation, her().blood, her().sire, len(her().clan)) == (13, 10, "Ab", 40)
    entries = Entry.objects.count()
    assert len(found(bring(game, *sheets), "unchanged")) == 6
    assert Entry.objects.count() == entries


def test_a_preview_reports_the_same_and_keeps_nothing(game):
    mara = sheet(player="Jo", remarks=[Remark("Plans", "Treason", secret=True)])
    preview = bring(game, mara, rehearse=True)
    assert not (Character.objects.exists() or Claimant.objects.exists() or Note.objects.exists())
    assert bring(game, mara).findings == preview.findings


def test_the_same_file_leaves_later_play_alone(game):
    mara = sheet(totals=(4, 4), xp_history=[xp(2, 4)], remarks=[Remark("Notes", "Tall")])
    bring(game, mara)
    play(game, {BRAWL: 3}, name="The Widow", clan="Caitiff")
    again = bring(game, mara)
    assert again.entry is None
    assert [each[:3] for each in again.findings] == [["unchanged", "Characters", "The Widow"]]


def test_a_newer_file_takes_what_only_it_changed_and_asks_about_the_rest(game):
    melee, whole = ("abilities", "Melee"), frozenset({"abilities"})
    first = sheet(traits={melee: 1}, totals=(4, 4), xp_history=[xp(2, 4)], whole_groups=whole)
    bring(game, first)
    play(game, {BRAWL: 3})
    history = [xp(2, 4), xp(9, 2)]
    newer = sheet(traits={BRAWL: 4}, totals=(6, 6), xp_history=history, whole_groups=whole)
    (conflict,) = found(bring(game, newer), "conflict")
    assert conflict.how == "Brawl (Abilities) is 3 here and 4 in the file."
    assert (traits_of(her())[BRAWL], melee in traits_of(her()), her().xp_earned) == (3, False, 6)
    assert len(statement_of(game.storyteller, her()).movements) == 2
    bring(game, newer, ticked=[conflict.key])
    assert traits_of(her())[BRAWL] == 4
    assert bring(game, first).entry is None


def test_a_tick_lapses_when_play_moves_the_value_again(game):
    game.character("Mara Voss", traits={BRAWL: 1})
    keys = [each.key for each in found(bring(game, sheet(), rehearse=True), "conflict")]
    play(game, {BRAWL: 5})
    bring(game, sheet(), ticked=keys)
    assert (traits_of(her())[BRAWL], her().generation) == (5, 11)


def test_xp_awarded_here_is_not_overwritten_or_doubled(game):
    bring(game, sheet(totals=(4, 4)))
    award(game)
    assert found(bring(game, sheet(totals=(9, 9))), "conflict")[0].how.startswith("XP is 6")
    log = Sheet("Mara Voss", xp_history=[xp(2, 1), xp(2, 1)], only_if_known=True)
    on_top = [each.key for each in found(bring(game, log, rehearse=True), "conflict")]
    nobody = Sheet("Nobody", xp_history=[xp(2, 1)], only_if_known=True)
    source = bring(game, log, nobody, ticked=on_top)
    assert found(source, "skipped")[0].what == "Nobody"
    bring(game, log)
    assert her().xp_earned == 8


def test_a_log_fills_in_the_history_behind_a_rosters_totals(game):
    bring(game, sheet(totals=(5, 5)))
    bring(game, Sheet("Mara Voss", xp_history=[xp(2, 2), xp(9, 3)], only_if_known=True))
    assert her().xp_earned == 5
    assert date(2019, 3, 9) in [m.day for m in statement_of(game.storyteller, her()).movements]


def test_remarks_reach_her_player_and_secret_ones_only_staff(game):
    game.character("Mara Voss")
    remarks = [Remark("Biography", "Born at sea"), Remark("Biography", "A spy", secret=True)]
    bring(game, Sheet("Mara Voss", remarks=remarks), by=Machine(game.chronicle.pk))
    hers, staffs = (
        game.client(who).get(game.url("sheet", her().pk)).text
        for who in (game.player, game.narrator)
    )
    assert "Born at sea" in hers and "A spy" not in hers and "A spy" in staffs


def test_a_member_gets_a_character_by_name_only_when_ticked(game):
    (offer,) = found(bring(game, sheet(player="player"), rehearse=True), "conflict")
    bring(game, sheet("Ivo", player="player"))
    assert her("Ivo").player is None and her("Ivo").is_played
    bring(game, sheet(player="player"), ticked=[offer.key])
    assert her().player == game.player
    assert player_names(game.chronicle.pk) == {her().pk: "Player", her("Ivo").pk: "player"}


def test_a_storyteller_who_is_shut_out_learns_and_changes_nothing(game):
    mara = game.character("Mara Voss")
    with open_entry(Machine(game.chronicle.pk), "member.shut", "Shut out") as entry:
        entry.set(game.storyteller, "shut_characters", [mara.pk])
    source = bring(game, sheet())
    assert source.entry is None
    assert [each[0] for each in source.findings] == ["skipped"]


def test_an_undo_takes_everything_back_and_the_file_imports_again(game):
    traits = {POLICE: 5, ("status", "Feared"): 1}
    details = {"acknowledged": True, "purse": 500}
    rest = {"coterie": "Owls", "player": "Jo", "remarks": [Remark("Plans", "Flee", secret=True)]}
    sheets = [sheet(traits=traits, details=details, totals=(3, -2), **rest), sheet("Ivo")]
    world = {"debts": [Debt("Ivo", "Mara Voss", "Minor")]}
    world["threads"] = [Thread("The Fire", characters=["Ivo"], developments=[(None, "Smoke")])]
    source = bring(game, *sheets, **world)
    assert not game.chronicle.book.seats.limited
    pk = her().pk
    with pytest.raises(Refusal, match="undone as a whole"):
        reverse(game.storyteller, source.entry, reason="Oops")
    undo(game.storyteller, source)
    assert game.differences() == []
    assert game.chronicle.book.seats.limited
    assert not any(model.objects.exists() for model in (Character, Coterie, Note, Claimant, Plot))
    client = game.client(game.storyteller)
    assert client.get(game.url("sheet", pk)).status_code == 404
    for path in ("characters/", "salon/", "salon/status/", "salon/boons/"):
        assert "Mara Voss" not in client.get(f"/c/live/{path}", follow=True).text
    assert client.get(game.url("entry", source.entry_id)).status_code == 200
    assert bring(game, *sheets, **world).findings == source.findings


def test_undoing_a_newer_file_restores_the_sheet_and_what_was_last_imported(game):
    bring(game, sheet(player="Jo"))
    newer = sheet(traits={BRAWL: 4}, player="Kim")
    undo(game.storyteller, bring(game, newer))
    assert (traits_of(her())[BRAWL], her().awaits) == (2, "Jo")
    assert found(bring(game, newer), "changed")


@pytest.mark.parametrize("touch", [award, lambda game: add_note(game.narrator, her(), "Mine")])
def test_an_import_that_was_built_on_stays(game, touch):
    source = bring(game, sheet(player="Jo"))
    touch(game)
    with pytest.raises(Refusal, match="can no longer be undone"):
        undo(game.storyteller, source)
    assert her().awaits == "Jo" and Claimant.objects.exists()


def test_too_much_and_the_wrong_rulebook_are_refused(game):
    with pytest.raises(Refusal, match="2,001 characters"):
        bring(game, *[sheet()] * (opening.MOST_CHARACTERS + 1))
    with pytest.raises(Refusal, match="another rulebook"):
        bring(game, Sheet("Ivo", traits={("talents", "Brawl"): 1}))


def test_an_old_log_adds_to_a_rosters_totals_only_when_ticked(game):
    bring(game, sheet(totals=(30, 4)))
    log = Sheet("Mara Voss", xp_history=[xp(2, 2), xp(9, 3)], only_if_known=True)
    source = bring(game, log)
    assert (her().xp_earned, her().xp_unspent) == (30, 4)
    assert date(2019, 3, 9) in [m.day for m in statement_of(game.storyteller, her()).movements]
    assert bring(game, log).entry is None
    undo(game.storyteller, source)
    bring(game, log, ticked=[each.key for each in found(source, "conflict")])
    assert (her().xp_earned, her().xp_unspent) == (35, 9)


@pytest.mark.parametrize("since", ["edited", "linked", "imported"])
def test_an_undo_does_not_delete_a_plot_that_has_grown(game, since):
    source = bring(game, threads=[Thread("The Bell", "It rings.")])
    if since == "edited":
        Plot.objects.update(summary="It rings for Ada.")
    elif since == "linked":
        link(Plot.objects.get(), [game.character()])
    else:
        bring(game, threads=[Thread("The Bell", "It rings.", developments=[(None, "It fell.")])])
    with pytest.raises(Refusal, match=r"edited|new note or link"):
        undo(game.storyteller, source)
    assert Plot.objects.exists()


def test_the_characters_of_an_undone_import_are_left_to_the_audit(game):
    source = bring(game, sheet(totals=(5, 5)))
    undo(game.storyteller, source)
    for member in (game.storyteller, game.auditor):
        assert "Mara Voss" not in game.client(member).get(game.url("home")).text
    assert worth_a_look(game.auditor, audited(game.auditor)) == []
    assert "Mara Voss" in game.client(game.auditor).get(game.url("entry", source.entry_id)).text


def test_an_unclaimed_character_counts_as_a_players(game):
    ghost = sheet("Ghost", traits={POLICE: 1}, details={"revealed": False})
    bring(game, sheet(player="Jo", traits={POLICE: 1}), ghost)
    assert targets(fresh(game.chronicle), her(), "Police") == {}
    client = game.client(game.storyteller)
    asked = QueryDict("matters=sheets&whose=played&past=all&size=a4")
    form = OrderForm(asked, game.storyteller, QueryDict())
    assert form.is_valid(), form.errors
    assert list(form.order.characters) == [her().pk]
    assert "Jo (unclaimed)" in client.get(game.url("award")).text


def test_an_old_log_does_not_double_a_rosters_totals_after_play(game):
    bring(game, sheet(totals=(5, 5)))
    with open_entry(game.storyteller, "test.award", "An award") as entry:
        entry.add(entry.load(her()), "xp_earned", Decimal(1))
    later = XpChange(clock.now().date() + timedelta(2), Decimal(4), Decimal(4), "A later game")
    bring(game, Sheet("Mara Voss", xp_history=[xp(2, 2), xp(9, 3), later], only_if_known=True))
    assert her().xp_earned == 10
