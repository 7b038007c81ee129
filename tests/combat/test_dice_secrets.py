"""Two fights with dice that differ only in a secret look the same to whoever may not know it."""

import pytest

from sheets.blood.models import Bond
from sheets.items.catalogue import change_ware, values_of
from sheets.items.models import Ware
from tests.support.fights import HIT, MISS, DiceRing, faces, hand_her, inbox, veteran
from tests.support.watching import assert_alike, twins_of


@pytest.fixture
def ada(game):
    return veteran(game, "Ada")


@pytest.fixture
def twins(game, cup, ada):
    return twins_of(game, ada)


def exchange(watcher, ring, her, them, *attack, dealt=2, soaked=0, hit=HIT, **given):
    """Two successes against a dodge of one. `hit` is the face on the dice that are not Ada's."""
    ring.attack(her, them, *attack, **given)
    watcher.pushed(ring)
    theirs = {True: HIT, False: hit}
    shown = faces(ring.scene.exchange.attack, 2)
    shown = [theirs[her == watcher.ada] if face == HIT else face for face in shown]
    ring.roll("Defend", [*shown, theirs[them == watcher.ada]], defence="Dodge")
    watcher.pushed(ring)
    ring.damage(dealt, soaked)
    watcher.pushed(ring)
    watcher.browses(ring)
    watcher.follows(ring, ("Confirm", {}))


def a_round(watcher, ring, bea, *attack, soaked=0, hit=HIT):
    """Bea acts first, and Ada strikes back."""
    exchange(watcher, ring, bea, watcher.ada, *attack, hit=hit)
    watcher.follows(ring, ("EndTurn", {}))
    exchange(watcher, ring, watcher.ada, bea, soaked=soaked, hit=hit)
    watcher.follows(ring, ("End", {}))
    watcher.browses(ring)


def test_the_comparison_does_notice_successes(twins):
    def story(watcher, other, net):
        bea = veteran(watcher.game, "Bea", other)
        ring = DiceRing(watcher.game, watcher.ada, bea)
        ring.land(bea, watcher.ada, net=net)
        watcher.pushed(ring)

    with pytest.raises(AssertionError):
        assert_alike(*twins(story, 1, 2))


def test_anothers_ratings_dice_soak_and_initiative_are_her_own(twins):
    def story(watcher, other, n):
        names = ("Strength", "Dexterity", "Stamina", "Wits", "Brawl", "Athletics", "Willpower")
        traits = dict.fromkeys(names, 3 + n) | {"Fortitude": n, "Potence": n, "Celerity": n}
        bea = veteran(watcher.game, "Bea", other, traits, generation=11 - n)
        ring = DiceRing(watcher.game, watcher.ada, bea)
        ring.roll("Begin", [1, 5 + n])
        if n:
            ring.do("Wound", fighter=bea, kind="bashing")
            ring.do("Raise", by=other, fighter=bea, name="Stamina")
            ring.do("Ready", by=other, fighter=bea, position="Rear")
        watcher.pushed(ring)
        a_round(watcher, ring, bea, soaked=2 * n, hit=9 + n)

    assert_alike(*twins(story, 0, 1))


def test_anothers_gear_and_ammunition_are_her_own(twins):
    def story(watcher, other, laden):
        game = watcher.game
        bea = veteran(game, "Bea", other)
        hand_her(game, bea, "Heavy pistol", *["Reinforced clothes", "Stake"] * laden)
        ware = Ware.objects.get(name="Heavy pistol")
        change_ware(game.storyteller, ware, {"clip": 2 + laden}, seen=values_of(ware))
        ring = DiceRing(game, watcher.ada, bea)
        if laden:
            ring.do("Arm", name="Shotgun", fighters=[bea])
        ring.roll("Begin", [1, 9])
        a_round(watcher, ring, bea, "Shoot", "Heavy pistol")

    assert_alike(*twins(story, False, True))


def test_an_alias_hides_her_name_and_her_player(twins):
    def story(watcher, other, name):
        bea = veteran(watcher.game, name, watcher.game.member(name.lower()))
        ring = DiceRing(watcher.game, watcher.ada, bea)
        ring.do("Alias", fighter=bea, alias="A nun")
        ring.roll("Begin", [1, 9])
        a_round(watcher, ring, bea)

    assert_alike(*twins(story, "Bea", "Zillah"))


def lurker(watcher, other, lurking):
    game = watcher.game
    bea, cy = veteran(game, "Bea", other), veteran(game, "Cy", game.member("lurker"))
    ring = DiceRing(game, watcher.ada, bea)
    if lurking:
        ring.enter(cy, hidden=True)
        ring.hit(cy, bea, dealt=2)
        ring.do("Cover", fighter=cy, cover="Behind a wall")
    return ring, bea


def test_a_fight_with_someone_hidden_looks_like_one_without(twins):
    def story(watcher, other, lurking):
        ring, bea = lurker(watcher, other, lurking)
        ring.roll("Begin", [5, 9, 1])
        watcher.pushed(ring)
        a_round(watcher, ring, bea)

    assert_alike(*twins(story, False, True))


def test_the_turn_of_someone_hidden_leaves_no_seam_in_the_log(twins):
    def story(watcher, other, lurking):
        ring, bea = lurker(watcher, other, lurking)
        ring.roll("Begin", [1, 5, 10])
        if lurking:
            ring.do("EndTurn")
        ring.attack(bea, watcher.ada)
        watcher.pushed(ring)
        watcher.browses(ring)

    assert_alike(*twins(story, False, True))


def test_a_hidden_attacker_could_be_anyone(twins):
    def story(watcher, other, name):
        bea = veteran(watcher.game, name, watcher.game.member(name.lower()))
        ring = DiceRing(watcher.game, watcher.ada)
        ring.enter(bea, hidden=True)
        ring.roll("Begin", [1, 9])
        exchange(watcher, ring, bea, watcher.ada)
        watcher.browses(ring)

    assert_alike(*twins(story, "Bea", "Zillah"))


def test_a_secret_roll_tells_her_only_that_it_hit(twins):
    def story(watcher, other, n):
        ada, bea = watcher.ada, veteran(watcher.game, "Bea", other)
        ring = DiceRing(watcher.game, ada, bea)
        ring.attack(bea, ada, secret=1)
        ring.roll("Defend", [HIT] * (2 + n) + [MISS] * (4 - n) + [HIT] * n, defence="Dodge")
        watcher.pushed(ring)
        ring.damage(2 + n, n)
        watcher.pushed(ring)
        watcher.browses(ring)
        watcher.follows(ring, ("Confirm", {}))
        ring.roll("Other", [HIT] * n, fighter=ada, attribute="Perception", secret=1)
        watcher.browses(ring)

    assert_alike(*twins(story, 0, 2))


@pytest.mark.parametrize("hers", [False, True])
def test_real_dice_are_nobodys_until_they_are_read(twins, hers):
    def story(watcher, other, typed):
        pair = [veteran(watcher.game, "Bea", other), watcher.ada]
        ring = DiceRing(watcher.game, *pair)
        ring.attack(*(reversed(pair) if hers else pair), faces=typed)
        watcher.pushed(ring)
        watcher.browses(ring)

    assert_alike(*twins(story, "1 1 2 2 3 3", "10 10 9 9 8 8"))


@pytest.mark.parametrize("drinks", [False, True])
@pytest.mark.parametrize("veil", [("Alias", {"alias": "A nun"}), ("Hide", {"hidden": 1})])
def test_a_bond_does_not_name_someone_aliased_or_hidden(twins, veil, drinks):
    def story(watcher, other, name):
        game, ada = watcher.game, watcher.ada
        bea = veteran(game, name, other)
        ring = DiceRing(game, ada, bea)
        ring.do(veil[0], fighter=bea, **veil[1])
        pair = (ada, bea) if drinks else (bea, ada)
        ring.do("Drain", fighter=pair[0])
        ring.hit(*pair, "Hold")
        ring.hit(*pair, "Bite to feed")
        watcher.browses(ring)
        # It is not lost: a storyteller is asked to set it.
        assert not Bond.objects.all()
        assert all(each in inbox(game.storyteller)[-1] for each in ("Ada", name, "bond"))

    assert_alike(*twins(story, "Bea", "Zillah"))


def test_a_bond_to_a_stranger_is_kept_under_no_name(twins):
    def story(watcher, other, name):
        bea = veteran(watcher.game, name, other, revealed=False)
        ring = DiceRing(watcher.game, watcher.ada, bea)
        ring.hit(watcher.ada, bea, "Hold")
        ring.hit(watcher.ada, bea, "Bite to feed")
        watcher.browses(ring)
        assert Bond.objects.get().regnant == bea

    assert_alike(*twins(story, "Bea", "Zillah"))


def test_a_secret_roll_against_the_beast_does_not_show_her_its_successes(twins):
    def story(watcher, other, faces):
        ring = DiceRing(watcher.game, watcher.ada)
        ring.roll("Begin", [5])
        ring.do("Provoke", fighter=watcher.ada, cause="A torch")
        ring.roll("Resist", faces, dread=ring.scene.dreads[0].id, secret=1)
        assert ring.scene.dreads[0].successes == faces.count(9)
        watcher.pushed(ring)
        watcher.browses(ring)

    assert_alike(*twins(story, [9, 3, 3], [9, 9, 3]))
