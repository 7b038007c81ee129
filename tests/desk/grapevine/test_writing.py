import re
from decimal import Decimal

import pytest
from defusedxml.ElementTree import fromstring
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.models import Entry
from chronicle.refusal import Refusal
from desk.grapevine.writing import exchange_file
from desk.imports.reading import player_names, remarks_of
from desk.imports.run import ADDED, CHANGED, CONFLICT
from desk.plots.shutting import shut_out
from sheets.characters.reading import traits_of
from sheets.experience.services import award_xp
from sheets.models import Character
from sheets.notes.services import add_note
from tests.desk.grapevine.files import HARBOUR, bring, read
from tests.support.game import Game, fresh

AWKWARD = 'Łucja [ST]x[/st] ]]> &#65; "<&>" 夜'


def exported(reader):
    return exchange_file(reader, Character.objects.all())


def sheets_of(chronicle_id):
    everyone = list(Character.rows_of(chronicle_id))
    players, texts = player_names(chronicle_id), remarks_of([each.pk for each in everyone])
    return {
        her.name: (
            {name: getattr(her, name) for name in Character.tracked if not name.endswith("_id")},
            (players.get(her.pk), her.coterie and her.coterie.name),
            traits_of(her),
            texts[her.pk],
        )
        for her in everyone
    }


def assert_it_travels(storyteller, elsewhere):
    data, before = exported(storyteller), sheets_of(storyteller.chronicle_id)
    bring(elsewhere.storyteller, data)
    assert sheets_of(elsewhere.storyteller.chronicle_id) == before
    assert elsewhere.differences() == []
    entries = Entry.objects.count()
    found = bring(storyteller, data)
    assert [each for each in found if each.outcome in (ADDED, CHANGED, CONFLICT)] == []
    assert (Entry.objects.count(), sheets_of(storyteller.chronicle_id)) == (entries, before)


def awkward(game):
    traits = {
        ("mental", "Wily"): 3,
        **{("disciplines", name): n for name, n in (("Auspex", 7), ("Flight", 3), ("Gangrel", 1))},
        **{("paths", "Lure: of Fog"): 4, ("paths", "Master"): 1, ("combinations", "Iron: Gut"): 2},
        **{("rituals", "Basic: Salt"): 5, ("rituals", "Tide"): 2, ("derangements", "Fugue"): 2},
        **{("abilities", "Melee"): 2, ("specialties", "Melee: Hooks, long"): 1},
        **{("specialties", "Drive: Boats"): 1, ("abilities", "Crafts: Rope"): 1},
        **{("influence", "Politic"): 1, ("backgrounds", "Generation"): 2, ("merits", AWKWARD): 3},
        **{("status", "Feared"): 1, ("clan_status", "Brujah"): 2, ("virtues", "Conviction"): 2},
    }
    more = {"concept": AWKWARD, "pronouns": "they", "acknowledged": True, "purse": 1250}
    her = game.character(AWKWARD, clan="Assamites", generation=5, traits=traits, xp=12, **more)
    traits["disciplines", "Auspex"] = 2
    del traits["merits", AWKWARD]
    game.character("Pim", player=None, kind="ghoul", clan="Brujah", traits=traits, revealed=False)
    award_xp(game.storyteller, [her], Decimal("1.5"), category="Story", reason=f"{AWKWARD}\nagain")
    add_note(game.storyteller, her, f"]> HUSH {AWKWARD} HUSH [")
    return her


def test_sheets_made_here_travel_unchanged(live_game):
    awkward(live_game)
    assert_it_travels(live_game.storyteller, Game("away", book="live"))


def test_imported_sheets_travel_unchanged(live_game):
    bring(live_game.storyteller, HARBOUR)
    assert_it_travels(live_game.storyteller, Game("away", book="live"))
    was, now = read(HARBOUR), read(data := exported(live_game.storyteller))
    assert (now.debts, now.ties, now.carried) == (was.debts, was.ties, was.carried)
    assert [each.reason for each in now.sheets[0].xp_history][:2] == ["Came early", "Auspex"]
    assert b'sect="Camarilla"' in data


def test_the_file_keeps_to_what_grapevine_can_read(live_game):
    her = awkward(live_game)
    add_note(live_game.storyteller, her, "HUSH 夜\n" * 9000)
    data = exported(live_game.storyteller)
    assert data.startswith(b"<?xml") and not re.search(rb"(?<!\r)\n", data)
    text = data.decode("cp1252")
    texts = re.findall(r"<!\[CDATA\[(.*?)\]\]>", text, re.DOTALL)
    assert len(texts) == text.count("]]>") and all(0 < len(each) < 32_767 for each in texts)
    markup = re.sub(r"<!\[CDATA\[.*?\]\]>", "", text, flags=re.DOTALL)
    assert set(re.findall(r"&[^;]*;", markup)) == {"&amp;", "&lt;", "&gt;", "&quot;"}
    assert not any(">" in value for value in re.findall(r'="([^"]*)"', markup))
    assert re.findall(r"(?i)\[/?st\]", text) == ["[ST]", "[/ST]"]
    assert "HUSH" not in re.sub(r"(?s)\[ST\].*\[/ST\]", "", text)
    vampire = fromstring(text).find("vampire")
    assert len(vampire.findall("traitlist")) == 20
    assert [(e.get("type"), e.get("change"), e.get("unspent")) for e in vampire.iter("entry")] == [
        *(("0", "12", "12"), ("0", "1.5", "13.5"))
    ]
    power = vampire.find("traitlist[@name='Disciplines']/trait")
    assert power.attrib == {"name": "Auspex: Heightened Senses", "val": "3", "note": "basic"}


def test_text_that_looks_like_utf_8_survives(live_game):
    live_game.character("RenÃ©", generation=12)
    assert read(exported(live_game.storyteller)).sheets[0].name == "RenÃ©"


def test_each_reader_gets_only_what_she_may_see(live_game):
    her = awkward(live_game)
    add_note(live_game.storyteller, her, "PLOTTED", plot_secret=True)
    assert b"PLOTTED" in exported(live_game.narrator)
    audited = exported(live_game.auditor)
    assert b"HUSH" in audited and b"PLOTTED" not in audited
    hers = exported(live_game.player)
    assert b"ucja" in hers and not re.search(rb"HUSH|PLOTTED|Pim|\[ST\]", hers)
    shut_out(live_game.storyteller, live_game.narrator, her)
    assert not re.search(rb"HUSH|PLOTTED|ucja", exported(fresh(live_game.narrator)))


def test_more_sheets_take_no_more_queries(live_game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            exported(live_game.storyteller)
        return len(made)

    live_game.character("First", generation=12)
    few = queries()
    bring(live_game.storyteller, HARBOUR)
    assert queries() == few


def test_a_table_chronicle_is_refused(game):
    with pytest.raises(Refusal, match="live chronicle"):
        exported(game.storyteller)
