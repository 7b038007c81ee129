from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal

import pytest

from chronicle import clock
from chronicle.journal.writing import Machine
from chronicle.models import Notice, Period, Role
from chronicle.periods.reading import current, latest, periods_of
from chronicle.refusal import Refusal
from desk.checks.awards import awards_without_a_check_in
from desk.checks.hindsight import Hindsight
from desk.games.joins import waiting_for
from desk.games.reading import games_for
from desk.imports.cargo import Carried, Debt, Doing, Evening, Hearsay, Thing, Thread, Tie
from desk.plots.models import Plot, PlotNote
from desk.plots.shutting import shut_out
from downtime.effects.releasing import take_back
from downtime.filed.models import Filing
from downtime.filed.talk import follow_up
from downtime.periods.services import release_period, reopening_obstacle
from salon.boons.models import Boon
from salon.boons.rules import Move
from salon.boons.services import make_move
from salon.rumours.models import Rumour
from salon.rumours.reading import heard_by
from sheets.blood.bonds import set_bond
from sheets.blood.models import Bond
from sheets.experience.services import award_xp
from sheets.items.cards import use_up
from sheets.items.catalogue import standard_list
from sheets.items.models import Ware
from sheets.items.reading import items_of
from sheets.models import Note
from tests.support.cargoes import Dock, outcomes, skipped
from tests.support.game import Game, fresh
from tests.support.periods import closed, opened

DAY = date(2007, 7, 26)
EVERYTHING = {
    "debts": [Debt("ada", "Bram", "Major Boon", DAY, "For the harbour", "HUSH boon")],
    "ties": [Tie("Ada", "Bram", 2)],
    "things": [Thing("Bone Flute", "Artifact", text="It hums.", secret="HUSH ware")],
    "carried": [Carried("Ada", "Bone Flute", secret="HUSH card")],
    "evenings": [Evening(DAY, time(20), "The old mill", "Bring candles.", "HUSH game")],
    "threads": [Thread("The Drowned Bell", "HUSH plot", DAY, None, ["Ada"], [(DAY, "It rang.")])],
    "hearsay": [Hearsay("Talk", "The Prince is ill.", DAY, "everyone", told=True, secret="HUSH")],
    "doings": [Doing("Ada", DAY, "Police", "She bribes a clerk.", "He talks.", True, "HUSH act")],
}
SHOWN = {
    "boons": "For the harbour",
    "games": "Game of 26 July 2007",
    "rumours_heard": "The Prince is ill.",
    "filings": "She bribes a clerk.",
    "downtime": "Imported: 26 July 2007",
}


@pytest.fixture
def dock(game):
    game.ada = game.character("Ada", clan="Brujah")
    game.bram = game.character("Bram", player=None, clan="Ventrue")
    return Dock(game)


def notes(character):
    return " ".join(Note.objects.filter(character=character).values_list("text", flat=True))


def log():
    return " ".join(PlotNote.objects.order_by("pk").values_list("text", flat=True))


def test_each_record_is_on_its_page_without_its_secret_and_goes_with_an_undo(game, dock):
    Notice.objects.all().delete()
    dock.take(**EVERYTHING)
    filing, evening = Filing.objects.get(), games_for(game.player).get()
    pages = {(name,): words for name, words in SHOWN.items()}
    pages |= {("items", game.ada.pk): "It hums.", ("blood", game.ada.pk): "Bram"}
    once = {("filing", filing.pk): "He talks.", ("game", evening.pk): "Bring candles."}
    once |= {("boon", Boon.objects.get().pk): "26 July 2007", ("history", game.ada.pk): "Flute"}
    for where, words in (pages | once).items():
        page = dock.page(game.player, *where)
        assert words in page and "HUSH" not in page, where
    assert not Notice.objects.exists()
    assert "HUSH boon" in notes(game.ada)
    assert "HUSH ware" in log() and "HUSH game" in log()
    plot = Plot.objects.get(name="The Drowned Bell")
    assert "It rang." in dock.page(game.narrator, "plot", plot.pk)
    assert plot.links.get().character == game.ada

    dock.undo()
    del pages["blood", game.ada.pk]
    for where, words in pages.items():
        assert words not in dock.page(game.player, *where), where
    assert Bond.objects.get().steps == 0
    assert not (Plot.objects.exists() or Note.objects.exists())
    assert not Ware.objects.exclude(listing="").exists()
    assert outcomes(dock.take(**EVERYTHING)) == {"added"}


def test_a_second_import_changes_nothing(game, dock):
    dock.take(**EVERYTHING)
    last = game.last_entry()
    again = dock.take(**EVERYTHING)
    assert (outcomes(again), again.rows, again.fingerprints) == ({"unchanged"}, [], [])
    assert game.last_entry() == last


def test_what_is_here_is_not_doubled_though_no_import_is_remembered(game, dock):
    records = {key: EVERYTHING[key] for key in EVERYTHING if key not in ("things", "evenings")}
    records |= {"things": [Thing("Bone Flute")], "evenings": [Evening(DAY)]}
    dock.take(**records)
    assert outcomes(Dock(game).take(**records)) == {"unchanged"}


def test_it_needs_no_member(game, dock):
    dock.take(Machine(game.chronicle.pk), **EVERYTHING)
    assert "Imported ·" in dock.page(game.storyteller, "notes", game.ada.pk)


def test_text_of_any_length_or_kind_is_stored_and_what_is_cut_is_kept(game, dock):
    long = "word\x00\ud800 " * 4000 + "THE-END"
    run = dock.take(
        debts=[Debt("Ada", "Bram", "minor", date.max, long, long), Debt(long, long, long)],
        things=[Thing(long, long, long, 10**12, 10**12, long, long, [long], long, long)],
        carried=[Carried("Ada", long, 10**15, long, long)],
        evenings=[Evening(DAY, None, long, long, long), Evening(date.min), Evening(date.max)],
        threads=[Thread(long, long, date.min, date.max, [long], [(date.min, long)])],
        hearsay=[Hearsay(long, long, date.min, "everyone", long, 10**12, True, long)],
        doings=[Doing("Ada", date.max, long, long, long, True, long)],
    )
    assert len(Boon.objects.get().terms) <= 300 and "THE-END" in notes(game.ada)
    assert Rumour.objects.filter(text__endswith="THE-END").exists()
    assert "cut to 300 characters" in skipped(run)
    for name in ("boons", "games", "rumours_heard", "filings"):
        dock.page(game.player, name)


@pytest.mark.parametrize(
    ("records", "why", "kept"),
    [
        ({"debts": [Debt("Cass", "Ada", "minor", DAY, "A ride")]}, "Cass is not", "A ride"),
        ({"debts": [Debt("Ada", "Bram", "Huge Boon")]}, "The ranks of boon", "Huge Boon"),
        ({"debts": [Debt("Ada", "Ada", "minor")]}, "herself", "Ada owes Ada"),
        ({"ties": [Tie("Ada", "Cass", 3)]}, "Cass is not", "bound to Cass"),
        ({"ties": [Tie("Ada", "Bram", 11)]}, "A full bond here is 3 steps", "strength 11"),
        ({"carried": [Carried("Ada", "Stake", 0)]}, "a count", "Stake"),
    ],
)
def test_what_cannot_be_real_is_a_note_on_whoever_is_here(game, dock, records, why, kept):
    assert why in skipped(dock.take(**records))
    assert kept in notes(game.ada)
    assert dock.take(**records).rows == []


def test_an_absent_characters_action_is_kept_in_a_plot(dock):
    run = dock.take(doings=[Doing("Fang", DAY, "Personal", "He howls.", "Nobody answers.")])
    assert "Fang is not a character here" in skipped(run)
    assert "He howls." in log() and "Nobody answers." in log()
    assert not Period.objects.exists()


def test_twin_boons_both_come_in_and_a_forgiven_one_stays_forgiven(game, dock):
    debt = Debt("Bram", "Ada", "Trivial Boon", DAY)
    dock.take(debts=[debt, debt])
    make_move(game.player, Boon.objects.first(), Move.FORGIVE)
    dock.take(debts=[replace(debt, terms="A third"), debt, debt])
    found = Boon.objects.order_by("pk").values_list("stage", "terms")
    assert list(found) == [("forgiven", ""), ("owed", ""), ("owed", "A third")]


def test_a_broken_bond_and_a_used_card_do_not_come_back(game, dock):
    records = {"ties": [Tie("Ada", "Bram", 2)], "carried": [Carried("Ada", "Stake", 2)]}
    dock.take(**records)
    set_bond(game.storyteller, game.ada, game.bram, 0, seen=2, reason="Time")
    use_up(game.player, items_of(game.ada).first())
    assert outcomes(dock.take(**records)) == {"skipped"}
    assert (Bond.objects.get().steps, items_of(game.ada).count()) == (0, 1)


def test_a_heap_is_one_card(game, dock):
    dock.take(carried=[Carried("Ada", "Silver bullet", 50)])
    assert items_of(game.ada).get().name == "Silver bullet × 50"


def test_no_player_can_buy_an_unpriced_entry_and_a_changed_one_is_left(game, dock):
    usual = standard_list()[0]
    dock.take(things=[Thing("Bone Flute", text="It hums."), Thing(usual["name"].upper())])
    assert "Bone Flute" not in dock.page(game.player, "equipment")
    assert "1 entry is withdrawn" in dock.page(game.storyteller, "equipment")
    assert Ware.objects.get(listing="listed").price == usual["price"]
    run = dock.take(things=[Thing("bone flute", text="It screams.")])
    assert "reads differently" in skipped(run) and "It screams." in log()
    assert Ware.objects.get(name="Bone Flute").text == "It hums."


def test_a_past_game_waits_for_nothing_and_casts_no_doubt_on_awards(game, dock):
    ahead = clock.now().date() + timedelta(days=9)
    dock.take(evenings=[Evening(DAY), Evening(ahead)])
    assert [each.stage for each in games_for(game.player).order_by("starts")] == [
        "ended",
        "planned",
    ]
    assert waiting_for(game.storyteller) == []
    category = game.chronicle.book.games.attendance_category
    award_xp(game.storyteller, [game.ada], Decimal(1), category=category, reason="She came")
    assert list(awards_without_a_check_in(Hindsight(game.chronicle))) == []


def test_a_plot_that_is_here_gains_only_what_is_new(dock):
    thread = Thread("The Bell", "Old outline", None, None, ["Ada", "Fang"], [(DAY, "One.")])
    assert "1 name in the cast" in skipped(dock.take(threads=[thread]))
    newer = replace(thread, outline="New outline", developments=[(DAY, "One."), (DAY, "Two.")])
    assert "summary here differs" in skipped(dock.take(threads=[newer]))
    assert Plot.objects.get().summary == "Old outline"
    assert log() == "Also in this plot: Fang One. Outline: New outline Two."
    dock.undo()
    assert log() == "Also in this plot: Fang One."


def test_a_rumour_reaches_its_audience_or_stays_a_draft(game):
    ada = game.character("Ada", clan="Brujah", traits={("influence", "Police"): 2})
    bram = game.character("Bram", clan="Ventrue")
    said = [
        ("clan", "ventrue", 0, True),
        ("character", "ADA", 0, True),
        ("influence", "police", 2, True),
        ("influence", "Police", 3, True),
        ("other", "Werewolves", 0, True),
        ("everyone", "", 0, False),
    ]
    hearsay = [Hearsay("Talk", str(n), DAY, *each) for n, each in enumerate(said)]
    run = Dock(game).take(hearsay=[*hearsay, Hearsay("Blank", "")])
    assert {each.text for each in heard_by([ada])} == {"1", "2"}
    assert {each.text for each in heard_by([bram])} == {"0"}
    assert {each.text for each in Rumour.objects.filter(stage="draft")} == {"3", "4", "5"}
    assert "1 rumour: Blank" in skipped(run)


def test_with_influence_off_its_rumours_are_drafts_and_the_report_says_why(db):
    said = Hearsay("Talk", "Raids.", DAY, "influence", "Police", 1, True)
    run = Dock(Game(systems=[])).take(hearsay=[said])
    assert "Influence is turned off" in run.findings[0].how
    assert Rumour.objects.get().stage == "draft"


def test_imported_periods_leave_the_one_in_play_alone(game, dock):
    period = opened(game)
    dock.take(doings=EVERYTHING["doings"])
    assert current(game.chronicle) == latest(game.chronicle) == period
    period = fresh(closed(game, period))
    assert reopening_obstacle(game.chronicle, period) == ""
    release_period(game.storyteller, period)
    take_back(game.storyteller, period, reason="Too soon")
    with pytest.raises(Refusal, match="was imported"):
        take_back(game.storyteller, periods_of(game.chronicle).first(), reason="No")
    dock.undo()
    assert list(periods_of(game.chronicle)) == [period]


def test_an_answer_that_was_not_done_is_for_staff(game, dock):
    doing = Doing("Ada", DAY, "Personal", "She digs.", "HUSH bones")
    dock.take(doings=[doing])
    filing = Filing.objects.get()
    assert "HUSH" not in dock.page(game.player, "filing", filing.pk)
    assert "HUSH bones" in dock.page(game.storyteller, "answer_action", filing.pk)
    assert "another answer" in skipped(dock.take(doings=[replace(doing, answer="A skull")]))
    assert "A skull" in notes(game.ada) and Filing.objects.count() == 1


def test_a_follow_up_question_stops_an_undo(game, dock):
    dock.take(doings=EVERYTHING["doings"])
    follow_up(game.player, Filing.objects.get(), "Who was he?")
    with pytest.raises(Refusal, match="A question has been asked"):
        dock.undo()


def test_nothing_touches_a_character_whom_she_is_shut_out_of(game, dock):
    other = game.member("other", Role.STORYTELLER)
    shut_out(game.storyteller, other, game.ada)
    run = dock.take(fresh(other), **EVERYTHING)
    assert game.ada.pk not in run.entry.characters and not notes(game.ada)
    assert "shut out" in skipped(run)
    dock.take(**EVERYTHING)
    assert Boon.objects.count() == Filing.objects.count() == items_of(game.ada).count() == 1
