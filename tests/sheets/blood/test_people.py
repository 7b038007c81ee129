from dataclasses import replace
from datetime import date

import pytest

from chronicle.journal.reversal import reverse
from chronicle.refusal import Refusal
from sheets.blood.models import Ghoul
from sheets.models import State, Upkeep
from sheets.people import joins
from sheets.people.services import Card, card_of, change_person, name_person, part_with
from sheets.purse.services import change_upkeep
from sheets.states.services import set_state
from tests.support.filling import fill, words
from tests.support.game import Game, fresh

WALT = Card("Walt", "The depot", "A dry room", "His daughter finds him")
PAID = replace(WALT, hold="salary", salary=120_00)


def salaries():
    return Upkeep.objects.exclude(name="Lifestyle")


def change(game, person, card):
    change_person(game.player, person, card, seen=card_of(fresh(person)))


def test_dots_without_names_are_prompted_until_they_are_named(either):
    ada, client = either.character(traits={"Allies": 1, "Herd": 2}), either.client(either.player)
    page = words(client.get(either.url("people", ada.pk)))
    assert "1 dot here, and no names" in page and "7 vessels" in page and "no ground" in page
    url, card = either.url("new_person", ada.pk), {"met": "A", "gets": "B", "stops": "C"}
    fill(client, f"{url}?as=Allies", name="Ruiz", **card)
    page = words(fill(client, f"{url}?as=Herd", name="The shift", ground="Mill Street", **card))
    assert "here, and" not in page and "Mill Street" in page and "Beyond" not in page
    assert "Beyond her dots" in words(fill(client, f"{url}?as=Allies", name="Jo", **card))
    assert either.differences() == []


@pytest.mark.parametrize(
    ("background", "card", "why"),
    [
        ("Allies", Card("Walt"), "where she met"),
        ("Herd", WALT, "particular ground"),
        ("Retainers", WALT, "held by salary"),
        ("Retainers", replace(PAID, salary=1), r"at least \$50"),
        ("Retainers", replace(WALT, hold="discipline", discipline="Dominate"), "that she has"),
        ("Fame", WALT, "no names"),
    ],
)
def test_a_card_must_be_whole(game, background, card, why):
    with pytest.raises(Refusal, match=why):
        name_person(game.player, game.character(), background, card)


def test_a_salary_is_a_line_of_upkeep_kept_in_step(game):
    walt = name_person(game.player, game.character(), "Retainers", PAID)
    seen = card_of(fresh(walt))
    change(game, walt, replace(PAID, name="Walter", salary=150_00))
    assert list(salaries().values_list("name", "monthly")) == [("Salary: Walter", 150_00)]
    with pytest.raises(Refusal, match="while you were editing"):
        change_person(game.player, walt, PAID, seen=seen)
    part_with(game.player, walt, reason="He left")
    assert salaries().get().monthly == 0
    reverse(game.storyteller, game.last_entry(), reason="He came back")
    assert (salaries().get().monthly, game.differences()) == (150_00, [])


def test_an_ended_salary_loosens_the_hold(game):
    name_person(game.player, game.character(), "Retainers", PAID)
    assert joins.waiting_for(game.player) == []
    change_upkeep(game.storyteller, salaries().get(), "Walt", 0, seen=120_00, reason="Frozen")
    assert joins.waiting_for(game.player)[0].detail == "No salary is being paid."
    assert joins.waiting_for(game.storyteller)[0].what == "1 Retainer no longer held"


def test_without_purses_a_salary_has_no_figure(db):
    game = Game(systems=[])
    name_person(game.player, game.character(), "Retainers", replace(WALT, hold="salary"))
    assert not salaries().exists() and joins.waiting_for(fresh(game.player)) == []


def test_vitae_costs_blood_replaces_the_salary_and_lapses(db):
    game = Game(feeding="per_game")
    ada = game.character(traits={"Dominate": 1})
    walt = name_person(game.player, ada, "Retainers", PAID)
    for _ in range(2):
        change(game, walt, replace(WALT, hold="vitae"))
    assert (fresh(ada).blood, salaries().get().monthly) == (9, 0)
    game.turn(skip_to=date(1994, 4, 2))
    assert joins.waiting_for(game.player)[0].detail == "The blood has lapsed."
    change(game, walt, replace(WALT, hold="discipline", discipline="Dominate"))
    assert (Ghoul.objects.get().state, joins.waiting_for(game.player)) == ("released", [])
    assert game.differences() == []


def test_her_people_go_when_she_leaves_play(game):
    ada = game.character()
    walt = name_person(game.player, ada, "Retainers", PAID)
    name_person(game.player, ada, "Retainers", replace(WALT, name="Jo", hold="vitae"))
    set_state(game.storyteller, ada, State.RETIRED, seen="in_play", reason="Moved away")
    assert (fresh(walt).active, salaries().get().monthly) == (False, 0)
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert (fresh(walt).active, Ghoul.objects.get().state, game.differences()) == (True, "kept", [])
