from datetime import date, time
from decimal import Decimal

import pytest

from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from desk.grapevine import reading, records
from desk.imports.cargo import Carried, Debt, Doing, Evening, Hearsay, Thread, Tie
from tests.desk.grapevine import files
from tests.desk.grapevine.files import HARBOUR, exchange, read, sheet, tag, traits, vampire

INES, MARCH = "Inès Calloway", date(2009, 3, 14)


def remarks(found, *, secret=False):
    return "\n".join(each.text for each in found.remarks if each.secret == secret)


def skipped(cargo):
    return [each.what for each in cargo.skipped]


def test_a_game_file_gives_its_sheets():
    cargo = read(HARBOUR)
    ines, tobias, pim = cargo.sheets
    assert cargo.what == "A Grapevine game file (XML)"
    assert (ines.name, ines.player, ines.coterie) == (INES, "Player One", "The Pilots")
    assert ines.details == {
        **{"kind": "vampire", "state": "in_play", "nature": "Judge", "demeanor": "Gallant"},
        **{"clan": "Assamite", "generation": 10, "sire": "Old Marrow", "path": ""},
        **{"blood": 8, "willpower": 2, "acknowledged": True},
    }
    assert {name: rating for (_, name), rating in ines.traits.items()} == {
        **{"Quick": 3, "Sea-Legged": 2, "Acknowledged": 1, "Feared": 2, "Transportation": 3},
        **{"Melee": 2, "Melee: Boathooks": 1, "Auspex": 2, "Willpower": 5, "Humanity": 3},
        **{"Conscience": 3, "Self-Control": 4, "Courage": 2},
    }
    assert (ines.xp_earned, ines.xp_unspent) == (9, Decimal("2.5"))
    for kept in ("Aura Perception", "the Harbourmaster", "Camarilla", "Self-Control at present: 1"):
        assert kept in remarks(ines)
    assert "physical" in ines.whole_groups and "mental" not in ines.whole_groups
    assert (tobias.player, tobias.details["revealed"]) == ("", False)
    assert read(HARBOUR, npcs="shown").sheets[1].details["revealed"]
    assert (pim.details["kind"], pim.details["state"]) == ("ghoul", "away")
    assert pim.traits["disciplines", "Potence"] == 1


def test_a_game_file_gives_its_world():
    cargo, met = read(HARBOUR), date(2009, 2, 7)
    assert cargo.players == ["Player One"]
    assert cargo.debts == [Debt(INES, "Tobias Wrack", "major", met, "A berth for the day")]
    assert cargo.ties == [Tie(INES, "Tobias Wrack", 2), Tie("Pim", "Tobias Wrack", 1)]
    assert cargo.carried == [Carried(INES, "Gaff", 2, "Rusty", "and warded")]
    (gaff,) = cargo.things
    assert (gaff.bonus, gaff.damage, gaff.negatives) == (2, 1, ["Clumsy"])
    assert (gaff.text, gaff.secret) == ("Ash and iron.", "It points north.")
    late = "Time: after dusk\n\nWear boots."
    assert cargo.evenings == [
        Evening(MARCH, time(19, 30), "The net loft"),
        Evening(date(2009, 4, 11), None, "Pier 4", late, "The pier burns."),
    ]
    lost = [(MARCH, "A diver is lost.")]
    assert cargo.threads == [
        Thread("The Drowned Bell", "It rings at low tide.", met, None, ["Tobias Wrack"], lost)
    ]
    docks = MARCH, "influence", "Transportation"
    assert cargo.hearsay == [
        Hearsay("Dock talk", "A barge is late.", *docks, 1, True),
        Hearsay("Dock talk", "It had no crew.", *docks, 3, True, "They are in the hold."),
        Hearsay("Below", "The culvert is open.", MARCH, "clan", "Nosferatu"),
    ]
    said = "She sounds the channel.", "Nine fathoms."
    assert cargo.doings == [Doing(INES, MARCH, "Personal", *said, True, "Something is down there.")]
    assert set(skipped(cargo)) >= {
        *("Salt-in-the-Wound (werewolf)", "The Customs House (location)", "2 preset awards"),
        *("1 player's points", "1 player's contact details and notes", "1 unused action"),
        "1 link of an action or a plot",
    }


@pytest.mark.parametrize("game", [False, True])
@pytest.mark.parametrize("version", [2.395, 2.396, 2.397, 2.399, 3.0])
def test_every_binary_version_is_read_to_its_end(version, game):
    people = [files.binary_vampire(version), *files.binary_others(), files.binary_mortal(version)]
    cargo = read(files.binary(*people * (version >= 2.397), version=version, game=game))
    assert cargo.what == f"A Grapevine {'game' if game else 'exchange'} file (binary)"
    assert cargo.evenings == [Evening(MARCH, time(20), "Pier 4")]
    assert [(each.name, each.negatives) for each in cargo.things] == [("Gaff", ["Clumsy"])]
    assert cargo.doings == [Doing("Inès", MARCH, "Personal", "Soundings", "Nine fathoms", True)]
    assert cargo.threads[0].developments == [(MARCH, "A diver")]
    heard = [(each.audience, each.among) for each in cargo.hearsay]
    assert heard == [("influence", "Street"), ("character", "Inès")]
    if version >= 2.397:
        ines, pim = cargo.sheets
        assert (ines.traits["physical", "Quick"], ines.traits["disciplines", "Celerity"]) == (3, 1)
        assert (ines.details["blood"], ines.xp_earned) == (8, Decimal("4.5"))
        assert "Ferry…" in remarks(ines) and remarks(ines, secret=True) == "She sank it."
        assert (pim.details["kind"], pim.traits["abilities", "Drive"]) == ("ghoul", 2)
        assert sum(what.startswith("Stranger") for what in skipped(cargo)) == 11
        assert len(cargo.debts) == (version >= 2.399)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\4\0GVBM" + bytes(20), "menu file"),
        (b'<?xml version="1.0"?><grapevinemenus/>', "menu file"),
        (b"<-Grapevine 2.2->\r\n", "2.3 or earlier"),
        (b"<-Exchange File->\r\n", "2.3 or earlier"),
        (files.binary(files.binary_vampire(), version=2.396), "from version 2.397 on"),
        (files.binary(version=7.0), "Grapevine 7"),
        (files.binary(version=float("nan")), "Grapevine nan"),
        (files.binary(files.short(44)), "44 is not a type"),
        (files.binary()[:-3], "cut short at byte"),
        (files.binary() + b"more", "goes on after"),
        (HARBOUR[:900], "cut short at line"),
        (b'<!DOCTYPE grapevine [<!ENTITY a "b">]><grapevine>&a;</grapevine>', "DOCTYPE"),
        (exchange("<a>" * 50), "nests more than 20"),
        (exchange("<vampire/>" * 5001), "5,000 characters"),
        (exchange(vampire(traits("Social", *["Witty"] * 2001))), "2,000 traits"),
        (exchange(vampire(name="x" * 2001)), "2,000 letters"),
        (exchange(tag("calendar", "<game/>" * 5001)), "5,000 games"),
        (exchange(vampire(tag("notes", "x" * 200_001))), "200,000 letters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_its_cause(data, words):
    assert reading.recognises(data)
    with pytest.raises(Refusal, match=words):
        read(data)


@pytest.mark.parametrize("data", [HARBOUR, files.binary()], ids=["xml", "binary"])
def test_records_are_counted_while_reading(data, monkeypatch):
    monkeypatch.setattr(records, "MOST_RECORDS", 10)
    with pytest.raises(Refusal, match="more than 10 records"):
        read(data)


def test_other_files_and_table_chronicles_are_not_taken():
    assert not any(map(reading.recognises, (b"", b"Name,<grapevine>", b"PK\3\4", b"<html/>")))
    with pytest.raises(Refusal, match="Live rulebook"):
        reading.read(HARBOUR, rulebook("table"), {})


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_another_way_reads_the_same(encoding):
    assert read(HARBOUR.decode().replace("\n", "\r\n").encode(encoding)) == read(HARBOUR)


def test_faults_that_grapevine_itself_writes_are_mended():
    her = '<vampire name=" &quot;Red&quot; & Co\0" aura="Pale > grey" aura="+2">'
    notes = "<notes><![CDATA[R&D\x85\x01 <vampire aura='a' aura='b'>]]></notes></vampire>"
    (found,) = read(exchange(her + notes)).sheets
    assert found.name == '"Red" & Co'
    assert remarks(found).split("\n") == [
        *("R&D… <vampire aura='a' aura='b'>", "Aura: Pale > grey", "Aura bonus: +2")
    ]


@pytest.mark.parametrize(
    ("rows", "rated"),
    [
        (["Auspex: Heightened Senses", "Auspex: Aura Perception"], {"Auspex": 2}),
        (["Fortitude: Level I: Hide", "Fortitude: Level I: Bark"], {"Fortitude": 2}),
        (["Potence: I: A", "Potence: II: B", "Potence: III: C"], {"Potence": 5}),
        (["Potence: I: A", "Potence: II: B", "Potence: III: C", "Potence: IV: D"], {"Potence": 4}),
        (["Animalism: 6: Shared Soul", "Celerity: 1 Alacrity"], {"Animalism": 6, "Celerity": 1}),
        (
            ["Chimestry: Master: Mirage", "Quietus: A|12|elder assamite"],
            {"Chimerstry": 6, "Quietus": 6},
        ),
        (["Protean: A|6|int", "Protean: B|6|int., 2nd ed."], {"Protean": 4}),
        (["Visceratika [Stone]: A", "Visceratika: B|1|Taught by Pim"], {"Visceratika": 2}),
        (["Dominate|3", "Presence 2", "Auspex: A|15"], {"Dominate": 3, "Presence": 2, "Auspex": 7}),
        (
            ["Necromancy: Ash Path: 3", "Necromancy: Bone Path: 1"],
            {"Necromancy": 3, "Bone Path": 1},
        ),
        (["Gangrel: A", "Anarch: B", "Combination Disciplines: C"], {"A": 1, "B": 1, "C": 1}),
        (
            [
                *("Thaumaturgy: Green Path: A|3|basic", "Thaumaturgy: The Green Path: B|3|basic"),
                *("Thaumaturgy: Path of Blood: Blood of Potency", "Necromancy: A"),
            ],
            {"Thaumaturgy": 3, "Green Path": 2, "Necromancy": 1},
        ),
    ],
)
def test_rows_of_powers_become_ratings_and_are_kept(rows, rated):
    found = sheet(traits("Disciplines", *rows))
    assert {name: rating for (_, name), rating in found.traits.items()} == rated
    assert all(row.split("|")[0] in remarks(found) for row in rows)


def test_the_other_lists_go_to_their_groups():
    found = sheet(
        traits("Rituals", "Basic: Salt|2", "Rituals, Advanced: Tide", "Necromancy: Bell|4|int."),
        traits("Influences", "Bureacracy|2", "Espionage|8"),
        traits("Backgrounds", "Generation|3", "Retainers: Pim|2"),
        traits("Abilities", "linguistics: Latin|2", "Lore: Clan: Tremere"),
        traits("Merits", "Lucky|3-5", "Odd|0", "Ally|1 or 4", "Ally|2"),
        traits("Mental", "Wily|2", "wily", "Calm|lots"),
        traits("Beast Traits", "Clan Status: Brujah|2", "Rage: Bells"),
        traits("Derangements", "Fugue|2"),
    )
    assert found.traits == {
        **{("rituals", "Salt"): 1, ("rituals", "Tide"): 3, ("rituals", "Bell"): 2},
        **{("influence", "Bureaucracy"): 2, ("influence", "Espionage"): 8},
        **{("backgrounds", "Retainers: Pim"): 2, ("abilities", "Lore: Clan: Tremere"): 1},
        **{("abilities", "Linguistics"): 2, ("specialties", "Linguistics: Latin"): 1},
        **{("merits", "Lucky"): 3, ("merits", "Odd"): 1, ("merits", "Ally"): 3},
        **{("mental", "Wily"): 3, ("clan_status", "Brujah"): 2, ("derangements", "Fugue"): 1},
    }
    assert all(kept in remarks(found) for kept in ("Calm (lots)", "Rage: Bells", "Lucky (3-5)"))


def test_all_seven_kinds_of_xp_entry():
    changes = [(0, "4,5"), (1, 1), (2, 10), (3, 2), (4, 0.5), (5, -3), (6, 9), (9, 1), (0, "NaN")]
    found = sheet(tag("experience", *(tag("entry", type=t, change=n) for t, n in changes)))
    assert [(float(each.earned), float(each.unspent)) for each in found.xp_history] == [
        *((4.5, 4.5), (-1, -1), (6.5, 0), (0, -2), (0, 0.5), (0, -5), (0, 0), (0, 0), (0, 0))
    ]


def test_absurd_figures_are_listed_and_go_no_further():
    cargo = read(files.binary(files.binary_vampire(xp=float("inf"), when=1e300)))
    (found,) = cargo.sheets
    assert (found.xp_earned, found.xp_history[0].day, found.xp_history[0].earned) == (None, None, 0)
    assert any("earned XP of “inf”" in what for what in skipped(cargo))
    ghoul = sheet(clan="Ghoul", generation=0, blood=-4)
    assert ghoul.details["kind"] == "ghoul" and not {"generation", "blood"} & set(ghoul.details)


@pytest.mark.parametrize(
    ("other", "answers", "month", "asked"),
    [
        ("7/26/2007 9:45:45 PM", {}, 3, False),
        ("07/15/2010 18:21:12 PM", {}, 3, False),
        ("29/10/2008 00:26:48", {}, 1, False),
        ("29.10.08", {}, 1, False),
        ("12:00:00 AM", {}, 3, True),
        ("0.00.00", {}, 3, True),
        ("00:00:00", {"dates": "day"}, 1, True),
    ],
)
def test_the_order_of_dates_is_decided_once(other, answers, month, asked):
    xp = tag("experience", tag("entry", date="03/01/2009"))
    cargo = read(exchange(vampire(xp, startdate=other)), **answers)
    assert cargo.sheets[0].xp_history[0].day == date(2009, month, 4 - month)
    assert ("dates" in [each.key for each in cargo.assumed]) == asked
    assert not cargo.skipped


def test_a_secret_in_any_string_is_for_staff_alone():
    fields = {name: f"Open [st]HUSH {name}[/St]" for name in ("name", "clan", "sire", "title")}
    found = sheet(
        traits("Social", "Witty [ST]HUSH a[/ST]|2|[ST]HUSH b", "[ST]HUSH c[/ST]"),
        tag("notes", "Told. [GM]HUSH d[/gm] Also told. [ST]HUSH e"),
        **fields,
    )
    assert (found.name, found.traits) == ("Open", {("social", "Witty"): 2})
    assert remarks(found, secret=True).count("HUSH") == repr(found).count("HUSH") == 9
    assert "Also told." in remarks(found)


def test_an_exchange_files_markers_can_be_given():
    data = exchange(vampire(tag("notes", "Told ~~HUSH~~")))
    assert remarks(read(data, markers="~~ ~~").sheets[0]) == "Told"
    with pytest.raises(Refusal, match="in pairs"):
        read(data, markers="~~")


def test_two_boons_alike_stay_two_and_namesakes_stay_apart():
    def boon(partner, owed):
        return tag("boon", type="Trivial Boon", partner=partner, owed=owed, date="5/30/2011")

    hers = vampire(boon("Bram", "T") * 2, boon("Nobody Here", "no"))
    cargo = read(exchange(hers, vampire(boon("odile", "no") * 2, name="Bram"), vampire()))
    pairs = [(each.debtor, each.creditor) for each in cargo.debts]
    assert pairs == [("Odile", "Bram"), ("Odile", "Bram"), ("Nobody Here", "Odile")]
    assert [each.name for each in cargo.sheets] == ["Odile", "Bram", "Odile (2)"]


def test_a_bare_experience_element_gives_no_totals():
    found = sheet(tag("experience"))
    assert (found.xp_earned, found.xp_unspent) == (None, None)
