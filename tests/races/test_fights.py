import pytest

from combat.fights.commands import obey
from combat.tracker.rules.play import Stale
from tests.races.racing import race
from tests.support.fights import Ring, brawler, spent
from tests.support.game import Game, fresh

pytestmark = pytest.mark.needs("postgres")


@pytest.fixture
def duel(transactional_db):
    game = Game("live", book="live")
    ada, bea = brawler(game, "Ada"), brawler(game, "Bea", game.member("other"))
    ring = Ring(game, ada, bea)
    ring.do("Attack", fighter=ada, target=bea, deed="Weapon")
    return ring, ada, bea


def tap(ring, member, do, **given):
    fields = ring.fields(do, **given)
    return lambda: obey(member, ring.fight, fields)


def both_narrators(ring, do, **given):
    staff = ring.game.narrator, ring.game.storyteller
    return race(*(tap(ring, member, do, **given) for member in staff))


def both_signs(ring, ada, bea):
    return race(
        tap(ring, ada.player, "Show", role="attacker", sign="rock"),
        tap(ring, bea.player, "Show", role="defender", sign="scissors"),
    )


def test_two_narrators_who_tap_the_same_result_settle_it_once(duel):
    ring, _, bea = duel
    for do, given in (("Thrown", {"won": "attacker"}), ("Settle", {})):
        first, second = both_narrators(ring, do, **given)
        assert first is None and isinstance(second, Stale)

    assert (fresh(bea).lethal, spent(bea), len(ring.steps)) == (1, {"Brawny": 1}, 4)
    assert not ring.game.differences()


def test_without_the_lock_both_results_are_recorded(duel, without_the_lock):
    ring, *_ = duel

    assert both_narrators(ring, "Thrown", won="attacker") == [None, None]


def test_signs_shown_at_once_both_count(duel):
    assert both_signs(*duel) == [None, None]
    assert duel[0].scene.challenge.bouts[0].outcome.winner == "attacker"


def test_without_the_lock_one_sign_is_lost(duel, without_the_lock):
    both_signs(*duel)

    assert not duel[0].scene.challenge.bouts[0].outcome


def test_two_narrators_who_tap_undo_take_back_one_step(duel):
    ring, ada, _ = duel
    for _ in range(2):
        ring.do("Drain", fighter=ada)
    _, second = both_narrators(ring, "Undo", step=ring.steps[0], latest=ring.steps[0])

    assert isinstance(second, Stale) and fresh(ada).blood == ada.blood - 1
    assert not ring.game.differences()
