"""Fights with dice, between a narrator and two players in real browsers."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from combat.fights import services
from combat.fights.commands import obey
from combat.fights.engines import scene_of
from sheets.items.models import Item
from tests.browser.scenes import at_the_tracker, hears, never_reloaded, tap, unfold
from tests.support.fights import conditions, hand_her
from tests.support.game import Game, fresh
from tests.support.serving import asgi_server, browser_context_args  # noqa: F401

FIGHTER = {"Strength": 3, "Dexterity": 3, "Stamina": 2, "Athletics": 2, "Brawl": 2, "Courage": 3}
HIT, MISS = 8, 3


@pytest.fixture
def script(monkeypatch):
    """The faces that the server will roll next."""
    faces = []
    monkeypatch.setattr(services, "draw", lambda sides: faces.pop(0) - 1)
    return faces


@pytest.fixture
def table(transactional_db, visit, script):
    """Ada has the first turn, and Bram the second."""
    game = Game()
    skilled = FIGHTER | {"Wits": 3, "Firearms": 3, "Melee": 3, "Humanity": 7}
    ada = game.character("Ada", traits=skilled)
    bram = game.character("Bram", player=game.member("second"), traits=FIGHTER | {"Humanity": 7})
    hand_her(game, ada, "Heavy pistol", "Stake")
    hand_her(game, bram, "Kevlar vest")
    fight = services.start(game.narrator, "The depot")
    services.enter(game.narrator, fight, [ada, bram])
    narrator = at_the_tracker(visit, game.narrator, fight, laptop=True)
    hers, his = (at_the_tracker(visit, each.player, fight) for each in (ada, bram))
    script += [5, 5]
    tap(narrator, "Roll initiative")
    hears(hers, "Your turn")
    yield SimpleNamespace(game=game, ada=ada, bram=bram, fight=fight, pages=(narrator, hers, his))
    assert all(map(never_reloaded, (narrator, hers, his))) and not game.differences()
    assert not script


def faces(hits, of):
    return [HIT] * hits + [MISS] * (of - hits)


def test_a_gunfight(table, script):
    narrator, hers, his = table.pages
    hers.sees("Next action: no penalty", "6 dice at 6", "14 loaded")
    yards = unfold(hers, "Range, called shot").get_by_label("Yards")
    for distance, pool in (("30", "Shoot: Heavy pistol 6 dice at 8"), ("10", "pistol 6 dice at 6")):
        yards.fill(distance)
        yards.blur()
        expect(hers.main.get_by_role("button", name=pool).first).to_be_visible()
    hers.check()
    # A plain exchange: four taps in all, and one more where she must choose her target.
    tap(hers, "Shoot: Heavy pistol")
    hears(his, "Ada attacks Bram")
    his.sees("4 dice at 8")
    assert "6 dice" not in his.page.content()
    for each in table.pages:
        each.check()
    script += [*faces(4, 6), *faces(1, 4)]
    tap(his, "Dodge")
    narrator.sees("7 dice at 6", "5 dice at 6")
    narrator.check()
    script += [*faces(7, 7), *faces(2, 5)]
    tap(his, "Roll damage and soak")
    narrator.sees("A hit: 2 levels of bashing. Her armour is destroyed.")
    for each in table.pages:
        each.check()
    assert fresh(table.bram).bashing == 0
    tap(narrator, "Confirm")
    hers.sees("Ada hits Bram", "13 loaded", "Next action: −1 die, +1 difficulty")
    vest = Item.objects.filter(character=table.bram, held=True)
    assert (fresh(table.bram).bashing, vest.count()) == (2, 0)

    tap(narrator, "Undo")
    assert (fresh(table.bram).bashing, vest.count()) == (0, 1)
    change = unfold(narrator, "Change the result")
    change.get_by_label("Levels").fill("1")
    tap(narrator, "Change the damage")
    tap(narrator, "Confirm")
    assert fresh(table.bram).bashing == 1
    tap(hers, "End turn")
    hears(his, "Your turn")


def test_a_grapple(table, script):
    narrator, hers, his = table.pages
    expect(unfold(hers, "Other manoeuvres")).to_contain_text("A bite comes only as the next action")
    hers.check()
    tap(hers, "Hold")
    script += faces(2, 5)
    tap(his, "No defence")
    tap(narrator, "Confirm")
    tap(hers, "End turn")
    hears(his, "Your turn")
    his.check()
    script += [*faces(2, 5), *faces(2, 5)]
    tap(his, "Break free of Ada")
    his.sees("Bram is still held by Ada")
    tap(his, "End turn")

    hears(hers, "Your turn")
    script += faces(3, 6)
    tap(hers, "Bite to feed")
    tap(narrator, "Confirm")
    his.sees("Ada draws 3 blood from Bram", "In the Kiss")
    assert fresh(table.bram).blood == table.bram.blood - 3
    tap(hers, "End turn")
    script += [*faces(3, 5), *faces(1, 5)]
    tap(his, "Break free of Ada")
    hers.sees("Bram breaks free of Ada")


def test_a_staking_with_real_dice(table, script):
    narrator, hers, his = table.pages
    tap(hers, "Stake the heart", within=unfold(hers, "Other manoeuvres"))
    unfold(narrator, "Real dice").get_by_label("Attack dice").fill("9 9 10 2 3 4")
    tap(narrator, "No defence")
    unfold(narrator, "Real dice").get_by_label("Damage dice").fill("6 7 8 9 2 2")
    script += faces(1, 5)
    tap(narrator, "Roll damage and soak")
    tap(narrator, "Confirm")
    his.sees("Bram is staked through the heart")
    assert (fresh(table.bram).lethal, conditions(table.game, table.bram)) == (3, [("staked", "")])

    # He has no turn until it is drawn.
    tap(hers, "End turn")
    expect(hers.main.locator(".call")).to_contain_text("Round 2")
    tap(hers, "Draw the stake")
    assert conditions(table.game, table.bram) == []
    tap(hers, "End turn")
    hears(his, "Your turn")


def test_fire_and_extras_who_defend_by_themselves(table, script):
    narrator, hers, his = table.pages
    script += [2]
    obey(table.game.narrator, table.fight, {"do": "AddExtras", "who": "a guard"})
    arming = unfold(narrator, "Hand out weapons")
    arming.get_by_label("From the catalogue").select_option("Molotov cocktail")
    arming.get_by_label("Ada", exact=True).check()
    tap(narrator, "Hand it out")
    tap(narrator, "Let them defend", within=unfold(narrator, "You answer for extras"))
    tap(hers, "Guard", exact=True)
    script += [*faces(3, 5), *faces(1, 4)]
    tap(hers, "Set alight", within=unfold(hers, "Other manoeuvres"))
    hers.sees("Ada faces Rötschreck")
    for each in table.pages:
        each.check()
    script += faces(0, 3)
    tap(his, "Roll Courage")
    hers.sees("Bram is taken by Rötschreck")
    assert conditions(table.game, table.bram) == [("frenzy", "")]
    tap(hers, "Roll damage and soak")
    tap(narrator, "Confirm")
    assert scene_of(fresh(table.fight)).fighters[-1].body.wounds.aggravated == 2
