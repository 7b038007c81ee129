import csv
import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest

from chronicle.refusal import Refusal
from desk.imports.cargo import Ambiguous
from downtime.town.tracing import encloses
from tests.desk.spreadsheets.files import SAMPLES, left_out, read, rows_of, tab, xlsx

ROSTER = SAMPLES["roster"]


def separated(by):
    csv.writer(text := io.StringIO(), delimiter=by).writerows(rows_of(ROSTER))
    return text.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name, data in parts.items():
            out.writestr(name, data)
    return file.getvalue()


def test_a_roster_gives_details_lists_and_single_traits():
    cargo = read(ROSTER)
    zoe = cargo.sheets[0]
    assert (zoe.name, zoe.player, zoe.xp_earned, zoe.xp_unspent) == (
        "Zoë Marrow",
        "Inés",
        30.5,
        4.25,
    )
    assert zoe.details == {"clan": "Brujah", "generation": 12, "purse": 125050}
    assert {name: dots for (_, name), dots in zoe.traits.items()} == {
        **{"Brawny": 2, "Quick": 1, "Witty": 1, "Celerity": 2, "Potence": 1},
        **{"Brawl": 3, "Willpower": 4},
    }
    assert zoe.whole_groups == {"physical", "social", "disciplines"}
    assert (cargo.sheets[2].player, cargo.skipped) == ("", [])


SAVED = {
    "semicolons": separated(";").replace(".", ","),
    "tabs": separated("\t").encode("utf-16"),
    "no mark": ROSTER.encode("utf-16-le"),
    "sep": "\ufeffsep=|\r\n" + separated("|"),
    "windows": ROSTER.encode("cp1252"),
    "macintosh": ROSTER.replace("\n", "\r").encode("mac_roman"),
    "title": "Our game, spring\n\n" + ROSTER.replace("\n", "\n,,,\n") + "Total,,,,,,,4\nA footer",
    "case": ROSTER.replace("Name", " CHARACTER ")
    .replace("Brujah", "brujah ")
    .replace("Quick", "QUICK"),
    "dots": ROSTER.replace("Celerity 2", "Celerity ●●○○○").replace(",3,4,", ",●●●,••••oo,"),
    "workbook": xlsx(Cast=[[], *([None, *row] for row in rows_of(ROSTER))]),
    "across": xlsx(Cast=zip(*rows_of(ROSTER), strict=True)),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved_it_reads_the_same(way):
    assert read(SAVED[way]).sheets == read(ROSTER).sheets


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        ("Auspex (3); celerity: 2 | 2x Potence", {"Auspex": 3, "Celerity": 2, "Potence": 2}),
        ("Auspex ●●● Celerity●", {"Auspex": 3, "Celerity": 1}),
        ("Auspex, Auspex\nFlight ×2", {"Auspex": 2, "Flight": 2}),
        ("Lore (Kindred, Fae) x2, Auspex3", {"Lore (Kindred, Fae)": 2, "Auspex": 3}),
    ],
)
def test_lists(cell, wanted):
    [sheet] = read(f'name,disciplines\nAda,"{cell}"').sheets
    assert {name: dots for (_, name), dots in sheet.traits.items()} == wanted


def test_abilities_find_their_group_in_the_table_rulebook():
    [sheet] = read('name,abilities,STR,status\nAda,"Brawl 2, Drive 1, Law 3",4,2', "table").sheets
    assert sheet.traits == {
        **{("talents", "Brawl"): 2, ("skills", "Drive"): 1, ("knowledges", "Law"): 3},
        **{("physical", "Strength"): 4, ("status", "Status"): 2},
    }


def test_an_unknown_column_is_listed_and_can_be_given_a_meaning():
    text = "name,clan,Flight,Mentor\nAda,Brujah,2,Old Tom"
    cargo = read(text)
    assert "Flight" in left_out(cargo) and "Mentor" in left_out(cargo)
    answered = read(text, **{cargo.assumed[0].key: "trait:disciplines:Flight"})
    assert answered.sheets[0].traits == {("disciplines", "Flight"): 2}


def test_the_column_of_names_is_asked_for():
    text = "Who is it,player,clan,gen\nAda,Bo,Brujah,9"
    with pytest.raises(Ambiguous, match="Which column"):
        read(text)
    assert read(text, **{"names:": "1"}).sheets[0].name == "Ada"


def test_other_creatures_are_listed():
    cargo = read("name,type\nAda,Ghoul\nRex,Werewolf")
    assert [each.details for each in cargo.sheets] == [{"kind": "ghoul"}]
    assert "Rex" in left_out(cargo)


def test_merged_headings_name_a_group_and_merged_cells_fill_down():
    def merge(book):
        for cells in ("A1:A2", "B1:B2", "C1:D1", "B3:B4"):
            book["Cast"].merge_cells(cells)

    rows = [["Name", "Clan", "Influence"], [None, None, "Occult", "Police"]]
    rows += [["Ada", "Ventrue", 1, 2], ["Bo", None, 3, 0]]
    bo = read(xlsx(merge, Cast=rows)).sheets[1]
    assert (bo.details["clan"], bo.traits["influence", "Occult"]) == ("Ventrue", 3)


def test_formulas():
    def with_formula(formula):
        return xlsx(Cast=[["name", "xp earned", "xp unspent"], ["Ada", 10, formula]])

    assert read(with_formula("=SUM(B2:B2)-2*3")).sheets[0].xp_unspent == 4
    for formula in ("=VLOOKUP(A2,A:B,2)", "=C2"):
        with pytest.raises(Refusal, match=r"line 2.*saved without its result"):
            read(with_formula(formula))
    saved = zipfile.ZipFile(io.BytesIO(with_formula("=MAX(7)")))
    parts = {name: saved.read(name) for name in saved.namelist()}
    for empty in (b"<v />", b"<v/>", b"<v></v>"):
        parts = {name: data.replace(empty, b"<v>7</v>") for name, data in parts.items()}
    assert read(zipped(parts)).sheets[0].xp_unspent == 7


def log(*days, xp="1"):
    return "date;character;xp\n" + "".join(f"{day};Ada;{xp}\n" for day in days)


@pytest.mark.parametrize(
    "day",
    [
        *("2024-02-13", "13/02/2024", "2/13/24", "13.2.2024", "13-Feb-24", "20240213", "45335"),
        *("Tuesday, February 13th, 2024", "13 févr. 2024", "2024-02-13T19:30:00Z"),
        "2/13/2024 7:30 PM",
    ],
)
def test_dates(day):
    assert read(log(day)).sheets[0].xp_history[0].day == date(2024, 2, 13)


def test_the_order_of_a_date_comes_from_its_column_or_from_her():
    assert read(log("01/02/2024", "13/02/2024")).sheets[0].xp_history[0].day == date(2024, 2, 1)
    with pytest.raises(Ambiguous, match=r"Line 2.*01/02/2024.*2024-02-01") as doubt:
        read(log("01/02/2024"))
    cargo = read(log("01/02/2024"), **{doubt.value.questions[0].key: "mdy"})
    assert cargo.sheets[0].xp_history[0].day == date(2024, 1, 2)
    with pytest.raises(Refusal, match=r"Line 3.*same order"):
        read(log("13/02/2024", "02/13/2024"))


def test_a_thousands_mark_comes_from_other_numbers_or_from_her():
    text = "name;purse\nAda;1.234\n"
    with pytest.raises(Ambiguous, match=r"Line 2.*1\.234.*write it as 1234") as doubt:
        read(text)
    for cargo in (read(text, **{doubt.value.questions[0].key: "comma"}), read(text + "Bo;2,5")):
        assert cargo.sheets[0].details["purse"] == 123400


@pytest.mark.parametrize(
    "text",
    [
        "character,date,xp\nAda,,2.5\nada,,−1",
        "character,date,earned,spent\nAda,,2.5,\nAda,,,1",
        "character,type,amount\nAda,Award,2.5\nAda,Spent,1",
    ],
)
def test_awards_and_spending(text):
    [sheet] = read(text).sheets
    assert sheet.only_if_known
    assert [(each.earned, each.unspent) for each in sheet.xp_history] == [(2.5, 2.5), (0, -1)]


def test_a_town_without_a_map_gets_plain_outlines():
    town = read(SAMPLES["town"].replace("Harbour,The Quays,Customs", ",,Customs")).town
    fiefs = [(district, fief) for district in town.districts for fief in district.fiefs]
    assert [(fief.name, fief.hunting_difficulty, len(fief.sites)) for _, fief in fiefs] == [
        ("The Quays", 5, 2),
        ("Cathedral Close", 8, 1),
    ]
    for district, fief in fiefs:
        for site in fief.sites:
            assert encloses(fief.outline, site.at) and encloses(district.outline, site.at)


def test_a_tab_for_each_character_is_mapped_by_its_labels():
    cargo = read(xlsx(A=tab("Ada"), B=[["A row more"], *tab("Bo", "Gangrel")], Template=tab("X")))
    assert [(each.name, each.details["clan"]) for each in cargo.sheets] == [
        ("Ada", "Brujah"),
        ("Bo", "Gangrel"),
    ]
    for sheet in cargo.sheets:
        assert (sheet.details["generation"], sheet.details["concept"]) == (12, "Night nurse")
        assert {name: dots for (_, name), dots in sheet.traits.items()} == {
            **{"Willpower": 2, "Brawny": 2, "Quick": 1, "Auspex": 2, "Flight": 1}
        }
    assert "Our chronicle" in left_out(cargo) and "Template" in left_out(cargo)


def test_she_corrects_the_mapping_once_for_all_tabs():
    data = xlsx(A=tab("Ada"), B=tab("Bo"))
    suggested = {each.key: each.suggested for each in read(data).assumed}
    assert (suggested["cell:clan"], suggested["cell:list:disciplines"]) == ("B3", "C8:D9")
    assert read(data, **suggested).sheets == read(data).sheets
    for sheet in read(data, **{"cell:clan": "", "cells": "Sire = d2"}).sheets:
        assert "clan" not in sheet.details and sheet.details["sire"] == "Bo"
    with pytest.raises(Ambiguous, match="not a cell"):
        read(data, **{"cell:clan": "the top"})


def test_a_workbook_may_hold_every_kind():
    tabs = {name: rows_of(text) for name, text in SAMPLES.items()}
    cargo = read(xlsx(**tabs, Eve=tab("Eve"), Snacks=[["Crisps", 3]]))
    assert [len(each.xp_history) for each in cargo.sheets] == [3, 1, 0, 0]
    assert cargo.sheets[0].xp_earned == Decimal("30.5")
    assert len(cargo.town.districts) == 2 and "Snacks" in left_out(cargo)


REFUSED = {
    r"\.xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99),
    r"\.ods": lambda: zipped({"content.xml": "<a/>"}),
    "a PDF": lambda: b"%PDF-1.7",
    "zip archive": lambda: zipped({"roster.csv": ROSTER}),
    "cut short": lambda: xlsx(A=tab("Ada"))[:-40],
    "No headings": lambda: "Dear all,\nSee you on Friday.",
    "Line 2 opens a quotation": lambda: 'name,clan\n"Ada,Brujah\nBo,Ventrue',
    "Line 2.*slipped": lambda: "name,clan\nAda, the Elder,Brujah",
    "Line 2.*“ten” is not a number": lambda: "name,generation\nAda,ten",
    "Line 2.*Renown.*at most 4": lambda: "fief,site,Renown\nQuays,Shed,5",
    "100,000 rows": lambda: "name\n" + "a\n" * 300_000,
    "500 columns": lambda: "name" + ",a" * 500,
    "500 tabs": lambda: zipped(
        dict.fromkeys(["[Content_Types].xml", *(f"xl/worksheets/{n}.xml" for n in range(501))], "")
    ),
    "100 MB": lambda: zipped({"[Content_Types].xml": bytes(101 * 2**20)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Name,Clan,Date,XP earned,XP unspent\nAda,Brujah,2024-01-13,10,2", "a roster"),
        ("Name,Domain,Notes\nAda,2,Late", "a roster"),
        ("Name,Clan\nQuick,Brujah\nWily,Ventrue\nTotal Eclipse,Ventrue", "a roster"),
        ("Date,Name,Clan,XP\n2024-01-13,Ada,Brujah,1\n2024-01-20,Ada,Brujah,1", "an XP log"),
        ("Type,Name,Parent\nDistrict,Harbour,\nFief,Quays,Harbour\nSite,Shed,Quays", "a town"),
        ("Name,Ada,Chronicle,Ours\nClan,Brujah\nGeneration,9", "a tab for each character"),
        ("Name,Ada,Clan,Brujah\nGeneration,9", "a tab for each character"),
    ],
)
def test_kinds_that_look_alike(text, kind):
    cargo = read(text)
    assert cargo.what == f"A CSV file with {kind}" and "totals" not in left_out(cargo)


def test_a_printed_sheet_lists_abilities_that_she_lacks():
    rows = [["Name", "Player", "Clan"], ["Ada", "Bo", "Brujah"], []]
    rows += [["Talents", None, "Knowledges"], ["Alertness", None, "Law"], ["Brawl", 3, "Occult"]]
    [sheet] = read(xlsx(A=[*rows, ["Humanity", 6]]), "table").sheets
    assert sheet.details == {"clan": "Brujah"}
    assert sheet.traits == {("talents", "Brawl"): 3, ("morality", "Humanity"): 6}


def test_a_log_may_take_its_name_from_its_tab_or_the_line_above():
    [sheet] = read(xlsx(Ada=[["Date", "XP"], [date(2024, 1, 13), 3]])).sheets
    assert (sheet.name, sheet.xp_history[0].day) == ("Ada", date(2024, 1, 13))
    text = "date,character,xp\n2024-01-13,Ada,3\n2024-01-20,,2"
    assert "Line 3" in left_out(read(text))
    assert len(read(text, **{"nameless:": "above"}).sheets[0].xp_history) == 2


def test_a_stand_in_for_a_player_gets_no_link():
    cargo = read("name,player\nA,ST\nB,tbd\nC,Storyteller\nD,Stan")
    assert [each.player for each in cargo.sheets] == [None, None, None, "Stan"]


def test_a_log_on_her_tab_is_listed_and_not_taken_for_labels():
    log = [[], ["Date", "XP", "Reason"], [date(2024, 1, 5), -3, "Celerity"]]
    cargo = read(xlsx(A=[*tab("Ada"), *log]))
    assert cargo.sheets == read(xlsx(A=tab("Ada"))).sheets
    assert "XP log in rows 11 to 12" in left_out(cargo)


def test_a_wrongly_guessed_cell_can_be_corrected():
    data = xlsx(A=[*tab("Ada"), [], ["Blood", "is thicker than water"]])
    with pytest.raises(Ambiguous, match="B11") as doubt:
        read(data)
    assert "cell:blood" in [each.key for each in doubt.value.questions]
    assert read(data, **{"cell:blood": ""}).sheets[0].name == "Ada"


def test_acknowledged_counts_among_her_status_traits():
    [sheet] = read('name,status\nAda,"acknowledged, Feared"').sheets
    assert sheet.details["acknowledged"]
    assert sheet.traits == {("status", "Acknowledged"): 1, ("status", "Feared"): 1}


def test_a_discipline_is_known_with_a_numeral_or_an_aside():
    cargo = read('name,gen,disciplines\nAda,?,"Auspex III, Celerity 2 (Alacrity, Swiftness)"')
    assert cargo.sheets[0].traits == {("disciplines", "Auspex"): 3, ("disciplines", "Celerity"): 2}
    assert "Alacrity" in left_out(cargo) and "?" in left_out(cargo)


def test_a_background_that_tells_her_story_is_text_and_keeps_its_secret():
    cargo = read("name,background\nAda,[ST]A spy.[/ST]Born 1800\nBo,Allies 2")
    ada, bo = cargo.sheets
    assert [(each.text, each.secret) for each in ada.remarks] == [
        ("Born 1800", False),
        ("A spy.", True),
    ]
    assert (ada.traits, bo.traits) == ({}, {("backgrounds", "Allies"): 2})


def test_a_clan_that_the_rules_lack_is_kept_with_a_warning_until_she_respells_it():
    text = "name,clan\nAda,Bruja\nBo,bruja\nCy,Salubri\nDee,ventrue"
    cargo = read(text)
    assert [each.details["clan"] for each in cargo.sheets][::2] == ["Bruja", "Salubri"]
    assert [each.what.split()[-1] for each in cargo.skipped] == ["“Bruja”", "“Salubri”"]
    assert "Is it Brujah" in left_out(cargo)
    cargo = read(text, **{"clan:bruja": "respell"})
    clans = [each.details["clan"] for each in cargo.sheets]
    assert clans == ["Brujah", "Brujah", "Salubri", "Ventrue"] and len(cargo.skipped) == 1


def test_a_discipline_that_is_nearly_a_known_one_is_pointed_out():
    cargo = read('name,disciplines\nAda,"Dominat 2, Flight, auspex"\nBo,Dominat')
    assert len(cargo.skipped) == 1 and "does not count as Dominate" in left_out(cargo)
