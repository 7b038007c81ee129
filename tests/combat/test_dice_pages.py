"""Bad input, typed text and house rules, in a fight with dice."""

import re
from contextlib import suppress
from html import unescape

import pytest

from chronicle.house_rules.services import ABSENT, change_rule
from chronicle.refusal import Refusal
from combat.dice.rules.engine import DICE
from combat.fights import services
from combat.fights.boards import Board
from combat.fights.commands import LISTS, obey
from combat.tracker.rules.log import Viewer
from sheets.items.cards import issue
from sheets.items.catalogue import change_ware, values_of
from sheets.items.models import Ware
from tests.guards.house import MARKUP, TAG, undone
from tests.support.fights import HIT, DiceRing, hand_her, post_raw, veteran
from tests.support.filling import form_on, words
from tests.support.game import fresh

JUNK = ("a\0b", "a\ud800b", "9" * 5000, "-1", "{0}")
PAGES = ("fight", "fight_log", "fight_screen")


@pytest.fixture
def ada(game):
    return veteran(game, "Ada", traits={"Celerity": 1})


@pytest.fixture
def bea(game):
    return veteran(game, "Bea", game.member("other"), {"Fortitude": 1})


@pytest.fixture
def ring(game, cup, ada, bea):
    hand_her(game, ada, "Small SMG", "Police handcuffs")
    return DiceRing(game, ada, bea)


@pytest.fixture
def narrator(game):
    return game.client(game.narrator)


def set_the_stage(ring, do, ada, bea):
    """So that the command gets past its stamps, to where its fields are used."""
    if do == "Defend":
        ring.attack(ada, bea)
    elif do == "RollDamage":
        ring.attack(ada, bea)
        ring.roll("Defend", [HIT])
    elif do in ("Rescore", "Amend", "CallOff", "Confirm"):
        ring.land(ada, bea)
    elif do in ("BreakFree", "Crush", "LetGo", "Loose"):
        ring.hit(ada, bea, "Clinch")
    elif do in ("Resist", "GiveIn", "Spare"):
        ring.do("Provoke", fighter=ada, cause="A torch")
    elif do in ("Heal", "Bind"):
        ring.do("Wound", fighter=ada, kind="lethal")
        ring.do("Wound", fighter=bea, kind="lethal", levels=7)


def test_junk_in_any_field_of_any_command_breaks_nothing(ring, ada, bea):
    ring.begin()
    usual = {"fighter": ada, "target": bea, "manoeuvre": "Shoot", "cause": "A torch"}
    usual |= {"kind": "lethal", "power": "Celerity", "attribute": "Wits", "defence": "Dodge"}
    usual |= {"name": "Knife", "fighters": [ada], "overrule": "So be it"}
    usual |= dict.fromkeys(("die", "net", "levels", "acting"), 1)
    commands = {kind.__name__: kind.model_fields.keys() - {"at"} for kind in DICE.commands}
    for do, names in (commands | {"Arm": {"name", "fighters"}}).items():
        with undone():
            set_the_stage(ring, do, ada, bea)
            valid = ring.fields(do, **usual)
            valid["gear"] = ring.gear(ada)["Police handcuffs" if do == "Bind" else "Small SMG"].key
            valid["dread"] = "".join(each.id for each in ring.scene.dreads)
            # Those that every command shares are tried on one.
            for name in sorted(names - ({"overrule"} if do != "Amend" else set())):
                for junk in JUNK:
                    fields = valid | {name: [junk] if name in LISTS else junk}
                    with undone(), suppress(Refusal):
                        obey(ring.game.narrator, ring.fight, fields)
                        assert Board(fresh(ring.fight)).html(Viewer(runs=True))


@pytest.mark.parametrize("do", ["Arm", "Ready", "Amend"])
def test_junk_where_a_list_belongs_breaks_nothing(ring, narrator, ada, bea, do):
    set_the_stage(ring, do, ada, bea)
    valid = ring.fields(do, fighter=ada, name="Knife", levels=1, overrule="So be it")
    name = {"Arm": "fighters", "Ready": "others", "Amend": "effects"}[do]
    for junk in ({name: JUNK[0]}, {name: JUNK[1]}, {"with": f"{name}=%00"}, {"with": f"{name}=x"}):
        assert post_raw(narrator, ring.url(), valid | junk).status_code == 302


def test_what_anyone_types_stays_text(ring, game, narrator, ada, bea):
    typed = "{0}" + MARKUP
    for name in ("Heavy pistol", "Reinforced clothes", "Heavy chain"):
        ware = Ware.objects.get(name=name)
        change_ware(game.storyteller, ware, {"name": name + typed}, seen=values_of(ware))
        for her in (ada, bea):
            issue(game.storyteller, her, name=name + typed, ware=ware, reason="Test")
    ring.do("Alias", fighter=bea, alias=typed)
    ring.begin()
    clients = narrator, game.client(ada.player), game.client(bea.player)
    gun, chain = (ring.gear(ada)[name + typed].key for name in ("Heavy pistol", "Heavy chain"))
    hers = {"fighter": ada, "overrule": typed}
    for do, given in [
        ("Ready", {"specialty": typed, "attribute": typed, "ability": typed, **hers}),
        ("Other", {"what": typed, **hers}),
        ("Other", {"what": typed, "attribute": "Wits", **hers}),
        ("Attack", {"manoeuvre": "Shoot", "gear": gun, "target": bea, **hers}),
        *(("Defend", {}), ("RollDamage", {}), ("Confirm", {})),
        ("Bind", {"gear": chain, "target": bea, **hers}),
        ("EndTurn", {}),
        ("Hazard", {"cause": typed, "harm": "lethal", "fighter": bea}),
        *(("RollDamage", {}), ("Confirm", {})),
        ("Hazard", {"cause": typed, **hers}),
    ]:
        services.draw.loaded = [10] * 12
        reply = ring.send(narrator, ring.fields(do, **given))
        assert not reply["refusal"], do
        for html in Board(fresh(ring.fight)).everyone().parts.values():
            assert TAG not in html, do
    for client in clients:
        for name in PAGES:
            text = client.get(ring.url(name)).text
            assert TAG not in text and "&lt;x-y&gt;" in text, name
    assert TAG not in clients[2].get(game.url("history", bea.pk)).text


def test_the_combat_chapter_is_edited_on_the_rules_pages(ring, game, ada, bea):
    teller, chapter = game.client(game.storyteller), game.url("rules_chapter", "combat")
    assert chapter in game.client(ada.player).get(game.url("rules")).text
    assert "Stake the heart" in words(game.client(ada.player).get(chapter))
    links = map(unescape, re.findall(r'href="([^"]+)"', teller.get(chapter).text))
    url = next(each for each in links if "Kick" in each)
    page = teller.get(url)
    name = next(field.name for field in page.context["form"] if field.label == "Difficulty")
    assert teller.post(url, form_on(page) | {name: 4, "reason": "Agreed"}).status_code == 302
    ring.attack(ada, bea, "Kick")
    assert ring.scene.exchange.attack.plan.target == 4


@pytest.mark.parametrize("taken", range(4))
def test_a_fight_survives_the_loss_of_the_rules_that_it_is_using(ring, game, ada, bea, taken):
    # Only a row that the house added can be removed.
    added = {
        "manoeuvres": ("Hose", {"kind": "strafe", "ability": "Firearms", "difficulty": 4}),
        "defences": ("Duck", {"ability": "Athletics", "at_range": True}),
        "called_shots": ("Knee", {"difficulty": 1}),
        "positions": ("Above", 1),
        "cover": ("A door", 1),
    }
    for table, (name, row) in added.items():
        rows = game.chronicle.book.combat.model_dump(mode="json")[table] | {name: row}
        change_rule(game.storyteller, ("combat", table), rows, reason="Agreed")
    ring.begin()
    ring.do("Ready", fighter=ada, called="Knee", position="Above")
    ring.do("Cover", fighter=bea, cover="A door")
    ring.attack(ada, bea, "Hose", "Small SMG")
    steps = [("Defend", {"defence": "Duck" * (taken > 0)}), ("RollDamage", {}), ("Confirm", {})]
    for n, (do, given) in enumerate([*steps, ("EndTurn", {})]):
        if n == taken:
            for table, (name, _) in added.items():
                change_rule(game.storyteller, ("combat", table, name), ABSENT, reason="Too slow")
        assert Board(fresh(ring.fight)).everyone()
        ring.roll(do, [10] * 3, **given)
    with pytest.raises(Refusal, match="no manoeuvre"):
        ring.attack(bea, ada, "Hose")
    assert game.differences() == []
