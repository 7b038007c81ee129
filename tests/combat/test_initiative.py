"""The plain initiative list of a karmic chronicle."""

from contextlib import suppress

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.refusal import Refusal
from chronicle.rulebooks.shelf import rulebook
from combat.fights.boards import Board
from combat.fights.commands import obey
from combat.initiative.rules.engine import INITIATIVE
from combat.tracker.rules.log import Viewer
from combat.tracker.rules.play import Stale
from sheets.conditions.services import conditions_of
from tests.support.fights import Ring
from tests.support.game import fresh

MOMENTARY = ("Begin", "EndTurn", "GiveTurn", "End")


class List(Ring):
    def fields(self, do, /, **given):
        scene = self.scene
        at = scene.moment_stamp if do in MOMENTARY else scene.round_stamp
        if "fighter" in given:
            given["fighter"] = self.fighter(given["fighter"]).id
        return {"do": do, "at": at} | {name: str(value) for name, value in given.items()}

    @property
    def acting(self):
        return self.scene.fighter(self.scene.turn).who.name

    def seen_by(self, member):
        return Board(fresh(self.fight)).html(Viewer(member_id=member.pk))


@pytest.fixture
def game(karmic_game):
    return karmic_game


@pytest.fixture
def ada(game):
    traits = {"Agility": 4, "Intuition": 3, "Edge": 2, "Potency": 1}
    return game.character("Ada", traits=traits, kind="vampire", revealed=True)


@pytest.fixture
def bea(game):
    traits = {"Agility": 2, "Intuition": 2, "Edge": 3}
    other = game.member("other")
    return game.character("Bea", player=other, traits=traits, kind="mortal", revealed=True)


@pytest.fixture
def dice(monkeypatch):
    faces = []
    monkeypatch.setattr(
        "combat.fights.services.draw", lambda sides: (faces.pop(0) if faces else 1) - 1
    )
    return faces


@pytest.fixture
def ring(game, dice, ada, bea):
    yield List(game, ada, bea)
    assert not game.differences()


def total(ring, who):
    return ring.scene.scores[ring.fighter(who).id].total


def test_the_karmic_rulebook_has_no_dice_combat():
    assert rulebook("karmic").combat is None


def test_initiative_is_agility_intuition_and_a_die_less_the_wound_penalty(ring, dice, ada, bea):
    ring.do("Wound", fighter=ada, kind="lethal", levels=4)
    dice += [2, 9]
    ring.do("Begin")
    assert (total(ring, ada), total(ring, bea), ring.acting) == (8, 13, "Bea")
    assert "Agility 4, Intuition 3, Wounded −1, the die 2" in ring.seen_by(ada.player)
    assert "Agility 4" not in ring.seen_by(bea.player)


def test_a_typed_total_stands_and_a_tie_goes_to_the_better_rating(ring, dice, ada, bea):
    ring.do("SetInitiative", fighter=bea, initiative=12)
    dice += [5]
    ring.do("Begin")
    assert (total(ring, ada), total(ring, bea), ring.acting) == (12, 12, "Ada")
    ring.do("SetInitiative", fighter=bea, initiative=13)
    assert ring.acting == "Bea"


def test_turns_run_into_the_next_round_and_skip_whoever_is_down(ring, ada, bea):
    ring.do("Begin")
    with pytest.raises(Refusal, match="not your turn"):
        ring.do("EndTurn", by=bea.player)
    twice = ring.fields("EndTurn")
    obey(ada.player, ring.fight, twice)
    with pytest.raises(Stale):
        obey(ring.game.narrator, ring.fight, twice)
    ring.do("EndTurn")
    assert (ring.scene.round, ring.acting) == (2, "Ada")
    ring.do("Wound", fighter=ada, kind="aggravated", levels=9)
    ring.do("EndTurn")
    assert (ring.scene.round, ring.acting, fresh(ada).state) == (3, "Bea", "in_play")
    ring.do("Clear", fighter=ada, kind="aggravated")
    ring.do("EndTurn")
    assert (ring.scene.round, ring.acting, fresh(ada).wounds.total) == (3, "Ada", 6)


def test_one_who_cuts_in_has_had_her_turn(ring, bea):
    ring.do("Begin")
    ring.do("GiveTurn", fighter=bea)
    ring.do("EndTurn")
    assert (ring.scene.round, ring.acting) == (1, "Ada")
    ring.do("EndTurn")
    assert ring.scene.round == 2


def test_a_house_rule_has_it_rolled_each_round(game, ring, dice, bea):
    change_rule(game.storyteller, ("fights", "initiative", "each_round"), True, reason="Agreed")
    dice += [1, 1, 1, 10]
    for do in ("Begin", "EndTurn", "EndTurn"):
        ring.do(do)
    assert (total(ring, bea), ring.acting) == (14, "Bea")


def test_a_condition_is_on_her_sheet_until_the_scene_ends_and_undo_restores_it(game, ring, ada):
    def labels():
        return [each.label for each in conditions_of(game.chronicle, ada)]

    ring.do("Begin")
    for condition in ("prone", "Held", "Prone"):
        ring.do("Mark", fighter=ada, condition=condition)
    ring.do("Mark", fighter=ada, condition="held", on=False)
    ring.do("Wound", fighter=ada, kind="lethal", levels=2)
    assert labels() == ["Prone"]
    ring.do("End")
    assert (labels(), fresh(ada).wounds.lethal) == ([], 2)
    ring.undo(2)
    assert (labels(), fresh(ada).wounds.lethal) == (["Prone"], 0)


def test_a_player_spends_power_and_edge_and_only_a_narrator_gives_them_back(ring, ada, bea):
    ring.do("Begin")
    for pool in ("blood", "blood", "willpower", "willpower"):
        ring.do("Pool", by=ada.player, fighter=ada, pool=pool, points=-1)
    assert (fresh(ada).blood, fresh(ada).willpower) == (11, 0)
    with pytest.raises(Refusal, match="1 Edge, and Ada has none"):
        ring.do("Pool", by=ada.player, fighter=ada, pool="willpower", points=-1)
    with pytest.raises(Refusal, match="a narrator gives Power back"):
        ring.do("Pool", by=ada.player, fighter=ada, pool="blood", points=1)
    for _ in range(2):
        ring.do("Pool", fighter=ada, pool="blood", points=1)
    with pytest.raises(Refusal, match="only 13 Power"):
        ring.do("Pool", fighter=ada, pool="blood", points=1)
    with pytest.raises(Refusal, match="only 0 Power"):
        ring.do("Pool", fighter=bea, pool="blood", points=1)
    board = Board(fresh(ring.fight)).html(Viewer(runs=True))
    assert "Power" in board and "Blood" not in board


def test_a_hidden_extra_is_rolled_for_on_arrival_and_shown_to_no_player(ring, dice, ada):
    ring.do("Begin")
    dice += [10]
    ring.do("AddExtras", who="a monster", hidden=True)
    ring.do("EndTurn")
    assert (ring.acting, ring.scene.scores[ring.scene.turn].total) == ("Hidden Monster", 17)
    for page in (ring.seen_by(ada.player), Board(fresh(ring.fight)).screen()):
        assert "Waiting for the narrator" in page and "Monster" not in page


@pytest.mark.parametrize("do", ["Heal", "Raise", "Drain", "Attack"])
def test_it_knows_no_command_of_the_blood_or_the_dice(do):
    with pytest.raises(Refusal, match="does not know that command"):
        INITIATIVE.read({"do": do})


def test_junk_in_any_field_is_refused_or_harmless(ring, ada):
    ring.do("Begin")
    for kind in INITIATIVE.commands:
        for name in kind.model_fields.keys() - {"at", "overrule"}:
            for junk in ("9" * 500, "{0}"):
                with suppress(Refusal):
                    fields = ring.fields(kind.__name__, fighter=ada) | {name: junk}
                    obey(ring.game.narrator, ring.fight, fields)
    assert (ring.scene.round, ring.acting, total(ring, ada)) == (1, "Ada", 8)
