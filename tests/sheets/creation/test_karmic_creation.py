"""Making a Luminary or a supernatural, by the karmic rulebook's own budgets."""

from random import Random

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from desk.demo.sundown import cast
from sheets.characters.reading import traits_of
from sheets.creation import reading, services, steps
from sheets.creation.choices import Choices
from sheets.creation.dealing import NEONATE, deal
from sheets.creation.rules import reckon
from sheets.models import Character
from sheets.supernatural import rules as supernatural
from tests.support.game import fresh, post
from tests.support.karma import with_lore

LUMINARY = {
    "name": "Nell Ames",
    **{"physical:Strength": 3, "physical:Agility": 4, "mental:Intuition": 3, "mental:Logic": 3},
    **{"social:Charisma": 2, "social:Willpower": 3, "edge:Edge": 3},
    **{f"physical_skills:{name}": 4 for name in ("Athletics", "Combat", "Drive")},
    **{f"social_skills:{name}": 3 for name in ("Empathy", "Tactics", "Persuasion")},
    **{"technical_skills:Medicine": 4, "technical_skills:Research": 2},
    **{"backgrounds:Tugboats": 4, "backgrounds:Generation": 2, "qualities:Never Lost": 1},
    **{"languages:English": 1, "languages:Cornish": 1, "resources:Finance (Cash)": 3},
}
DROWNED = LUMINARY | {
    "clan": "Drowned",
    "passion": "Despair",
    **{"basic:Ember Touch": 1, "basic:Hear the Dead": 1, "advanced:Second Face": 1},
}


@pytest.fixture
def game(karmic_game):
    return with_lore(karmic_game)


def said(book, picks):
    return [each.text for each in reckon(Choices(book, picks)).problems]


def approved(game, picks):
    draft = services.begin(game.player)
    draft = services.save_step(game.player, draft, "who", picks, seen=0, page="a")
    services.submit(game.player, draft, seen=draft.revision)
    return services.approve(game.storyteller, draft, seen=fresh(draft).revision)


def test_a_luminary_comes_into_play_mortal_with_full_edge_and_no_power(karmic_game):
    nell = approved(karmic_game, LUMINARY)

    assert (nell.kind, nell.clan, nell.generation) == ("mortal", "", None)
    assert (nell.blood, nell.willpower) == (0, 3)
    assert traits_of(nell) == {
        tuple(key.split(":")): dots for key, dots in LUMINARY.items() if key != "name"
    }
    assert karmic_game.differences() == []


def test_a_supernatural_begins_with_what_transformation_gives_at_no_cost(game):
    nell = approved(game, DROWNED)

    groups = [group for group, _ in traits_of(nell)]
    assert (nell.kind, nell.clan, nell.claimed_clan, nell.blood) == ("vampire", "Drowned", "", 13)
    assert (groups.count("basic"), groups.count("advanced"), groups.count("elder")) == (8, 3, 0)
    assert traits_of(nell)["potency", "Potency"] == traits_of(nell)["passion", "Despair"] == 1
    assert reckon(Choices(game.storyteller.chronicle.book, DROWNED)).left == 10


def test_one_who_turns_back_to_mortal_keeps_none_of_the_powers_that_she_picked(game):
    nell = approved(game, DROWNED | {"clan": ""})
    assert not {"basic", "advanced", "passion", "potency"} & {key for key, _ in traits_of(nell)}


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"passion": ""}, "She needs a Master Passion."),
        ({"basic:Unremarkable": 1}, "She chooses 2 Basic Disciplines of her own, not 3."),
        ({"clan": "Cinderkin"}, "She chooses 2 Basic Disciplines of her own, not 1."),
        (
            {"clan": "Selkie"},
            "Nobody begins as Selkie here. Choose another type, or a mortal Luminary.",
        ),
    ],
)
def test_a_supernatural_is_told_what_is_amiss(game, change, says):
    assert said(game.storyteller.chronicle.book, DROWNED | change) == [says]


def test_an_elder_discipline_cannot_be_one_of_her_choices(game):
    book = game.storyteller.chronicle.book
    chosen = (book, "Drowned", "Rage", ["Ember Touch", "Night Eyes"], ["Refuse the Grave"])
    assert supernatural.faults(*chosen) == [
        "Night Eyes comes with her type already. Choose another.",
        "Refuse the Grave is not among this chronicle's Advanced Disciplines. Choose another.",
    ]


def test_a_house_rule_keeps_players_mortal_but_not_the_storytellers_characters(game):
    change_rule(game.storyteller, ("creation", "powers", "allowed"), False, reason="Origins")

    with pytest.raises(Refusal, match="Nobody begins as Drowned"):
        approved(game, DROWNED)
    chronicle = fresh(game.storyteller.chronicle)
    assert "powers" not in steps.of(Choices(chronicle.book, {}))
    draft = services.begin(game.storyteller, for_staff=True)
    draft.picks = DROWNED
    assert reading.reckoning_of(chronicle, draft).problems == ()


@pytest.mark.parametrize(
    ("change", "left", "says"),
    [
        ({"resources:Assets (Van)": 2}, 6, []),
        ({"resources:Assets (Van)": 2, "obligations:Debts (Van)": 2}, 10, []),
        ({"obligations:Debts (Van)": 2}, 10, ["Resources: 2 still to place."]),
        (
            {"resources:Assets (Van)": 4, "obligations:Debts": 3, "obligations:Duty": 2},
            10,
            ["Obligations: she may begin with 4 dots. Drop 1."],
        ),
        ({"languages:Latin": 1, "qualities:Honest Face": 1}, 6, []),
        ({"specialty.Drive": "Vans", "specialty.Combat": "Knives"}, 10, []),
        ({f"specialty.{name}": "Night" for name in ("Drive", "Combat", "Tactics")}, 9, []),
        (
            {"edge:Edge": 6},
            -2,
            [
                "Edge stops at 5 for a new character. Lower it.",
                "Spare points are overspent by 2. Give something up.",
            ],
        ),
    ],
)
def test_what_her_dots_do_not_cover_is_paid_in_spare_points(change, left, says):
    book, picks = rulebook("karmic"), LUMINARY | change
    assert (reckon(Choices(book, picks)).left, said(book, picks)) == (left, says)


def test_lines_replace_what_she_wrote_before_and_a_name_twice_counts_once(karmic_game, client):
    draft = services.begin(karmic_game.player)
    client.force_login(karmic_game.player.user)
    address = karmic_game.url("draft_step", draft.pk, "backgrounds")

    def write(*lines):
        data = {"seen": client.get(address).context["form"]["seen"].value()}
        for place, (name, dots) in enumerate(lines):
            data |= {f"line.backgrounds.{place}": name, f"line.backgrounds.{place}.dots": dots}
        return client.post(address, data)

    write(("Tug", 2), ("Law: maritime", 1))
    write(("Tugboats", 2), ("", 4), ("tugboats", 3))
    assert fresh(draft).picks == {"backgrounds:Tugboats": 3}
    assert "at most 60 characters" in write(("x" * 61, 1)).text
    assert fresh(draft).picks == {"backgrounds:Tugboats": 3}


def test_whatever_is_dealt_at_random_a_player_could_have_made(game):
    for book in (rulebook("karmic"), game.storyteller.chronicle.book):
        for seed in range(20):
            assert said(book, deal(book, (), NEONATE, Random(seed)).picks(book)) == []


def test_the_demos_cast_keep_every_rule(game):
    for part in (*cast.CAST, cast.NEWCOMER):
        assert said(game.storyteller.chronicle.book, part.picks(game.storyteller)) == [], part.name


def test_a_storyteller_keeps_a_quick_elder(game, client):
    client.force_login(game.storyteller.user)
    address = game.url("quick_character") + "?template=Elder&clan=Lampwight"
    page = client.get(address)
    assert "Brujah" not in page.text and "Ghoul" not in page.text
    post(client, address, {"seen": page.context["form"]["seen"].value(), "name": "Old Tom"})

    tom = Character.objects.get()
    assert (tom.clan, tom.generation, tom.blood) == ("Lampwight", None, 22)
