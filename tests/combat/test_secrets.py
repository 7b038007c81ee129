"""Two fights that differ only in a secret look the same to whoever may not know it."""

import pytest

from combat.fights import boards
from combat.fights.boards import Board
from tests.support.fights import Ring, brawler
from tests.support.game import fresh
from tests.support.watching import Watcher, assert_alike, normal, twins_of


@pytest.fixture
def twins(live_game, ada):
    return twins_of(live_game, ada)


def a_round(watcher, ring, bea):
    """Bea acts first and wins a tie; then Ada strikes back and loses."""
    ada = watcher.ada
    watcher.follows(ring, ("Begin", {}), ("Declare", {"fighter": bea, "deed": "Strike"}))
    watcher.follows(ring, ("Countdown", {}))
    watcher.follows(
        ring,
        ("Attack", {"slot": ring.scene.now[0].id, "target": ada}),
        ("Thrown", {"won": "tie"}),
    )
    watcher.browses(ring)
    watcher.follows(
        ring,
        ("Again", {"by": ada.player, "role": "defender", "source": "willpower"}),
        ("Award", {"won": "attacker", "overrule": f"{bea} is quicker"}),
        ("Settle", {}),
    )
    watcher.follows(
        ring,
        ("Attack", {"by": ada.player, "slot": ring.scene.now[0].id, "target": bea}),
        ("Thrown", {"won": "defender"}),
        ("Accept", {"by": ada.player, "role": "attacker"}),
        ("End", {}),
    )
    watcher.browses(ring)


def test_the_comparison_does_notice_what_is_public(twins):
    def story(watcher, other, name):
        watcher.pushed(Ring(watcher.game, watcher.ada, brawler(watcher.game, name, other)))

    with pytest.raises(AssertionError):
        assert_alike(*twins(story, "Bea", "Cy"))


def test_anothers_traits_totals_blood_and_wounds_are_her_own(twins):
    def story(watcher, other, n):
        traits = {("physical", "Quick"): n, "Willpower": n, "Dodge": n - 3}
        bea = brawler(watcher.game, "Bea", other, traits, generation=13 - n)
        ring = Ring(watcher.game, watcher.ada, bea)
        for _ in range(n - 3):
            ring.do("Drain", fighter=bea)
            ring.do("Wound", fighter=bea, kind="bashing")
        a_round(watcher, ring, bea)

    assert_alike(*twins(story, 3, 4))


@pytest.mark.parametrize("revealed", [True, False])
def test_an_alias_hides_her_name_and_her_player(twins, revealed):
    def story(watcher, other, name):
        traits, player = {("physical", "Quick"): 3}, watcher.game.member(name.lower())
        bea = brawler(watcher.game, name, player, traits, revealed=revealed)
        ring = Ring(watcher.game, watcher.ada)
        ring.enter(bea, hidden=True)
        ring.do("Alias", fighter=bea, alias="A nun")
        ring.do("Hide", fighter=bea, hidden=False)
        a_round(watcher, ring, bea)

    assert_alike(*twins(story, "Bea", "Zillah"))


def test_her_history_does_not_name_the_player_behind_an_alias(twins):
    def story(watcher, other, name):
        bea = brawler(watcher.game, "Bea", watcher.game.member(name))
        ring = Ring(watcher.game, watcher.ada, bea)
        ring.do("Alias", fighter=bea, alias="A nun")
        # On equal totals the winner loses a Trait too, so the loser's step writes to both sheets.
        ring.throw(bea, watcher.ada, "tie")
        ring.do("Accept", by=bea.player, role="attacker")
        assert watcher.game.last_entry().lines.filter(character_id=watcher.ada.pk)
        watcher.browses(ring)

    assert_alike(*twins(story, "yolanda", "zillah"))


def test_an_overrule_that_touches_her_sheet_names_nobody_to_her(twins):
    def story(watcher, other, name):
        bea = brawler(watcher.game, name, other)
        ring = Ring(watcher.game, watcher.ada, bea)
        ring.do("Alias", fighter=bea, alias="A nun")
        ring.do("Wound", fighter=watcher.ada, kind="bashing", levels=9)
        ring.do("Pool", fighter=watcher.ada, pool="blood", points=-1, overrule=f"{name} helps")
        watcher.browses(ring)
        ring.undo()
        watcher.browses(ring)

    assert_alike(*twins(story, "Bea", "Zillah"))


def test_a_fight_with_someone_hidden_looks_like_one_without(twins):
    def story(watcher, other, lurking):
        game, ada = watcher.game, watcher.ada
        bea = brawler(game, "Bea", other, {("physical", "Quick"): 3})
        cy = brawler(game, "Cy", game.member("lurker"), {("physical", "Quick"): 5, "Celerity": 1})
        ring = Ring(game, ada, bea)

        def unseen(do, **given):
            if lurking:
                ring.do(do, **given)

        unseen("Enter", name="Cy", hidden=1)
        unseen("AddExtras", who="a bystander", hidden=1)
        watcher.follows(ring, ("AddExtras", {"who": "two bystanders"}), ("Begin", {}))
        if lurking:
            ring.do("Mark", fighter=cy, condition="Burning")
            ring.do("Declare", fighter=cy, deed="Strike", target=ada, celerity=1)
        ring.do("Countdown")
        if lurking:
            ring.do("Move", slot=ring.scene.now[0].id, how="Move")
            ring.do("Wound", fighter=cy, kind="lethal", levels=9)
        watcher.pushed(ring)
        watcher.browses(ring)
        watcher.follows(ring, ("End", {}))
        watcher.browses(ring)

    assert_alike(*twins(story, False, True))


def test_a_hidden_combatant_is_neither_named_nor_pointed_at_while_she_acts(ring, ada, bea):
    cy = brawler(ring.game, "Zillah", ring.game.member("lurker"), {("physical", "Quick"): 5})
    ring.enter(cy, hidden=True)
    watcher, id = Watcher(ring.game, ada), ring.fighter(cy).id
    ring.do("Begin")
    ring.do("Countdown")
    for do, given in [
        ("Attack", {"slot": ring.scene.now[0].id, "target": ada}),
        ("Thrown", {"won": "attacker"}),
        ("Settle", {}),
    ]:
        ring.do(do, **given)
        parts = Board(fresh(ring.fight)).everyone().parts
        knowing = {audience for audience, html in parts.items() if "Zillah" in html or id in html}
        assert knowing == {boards.NARRATOR, f"player{cy.player_id}"}
    watcher.browses(ring)
    assert "Someone unseen" in watcher.seen[0] and "Zillah" not in "".join(watcher.seen)
    guessed, nobody = (
        ring.send(watcher.client, ring.fields("Pool", fighter=each, pool="blood", points=-1))
        for each in (id, "nobody")
    )
    assert guessed == nobody


def test_a_hidden_stranger_leaves_no_gap_among_those_who_are_seen(twins):
    def story(watcher, other, lurking):
        game = watcher.game
        cy, dee = (brawler(game, name, None, revealed=False) for name in ("Cy", "Dee"))
        ring = Ring(game, watcher.ada)
        if lurking:
            ring.enter(cy, hidden=True)
        ring.enter(dee)
        watcher.pushed(ring)

    assert_alike(*twins(story, False, True))


def test_the_ids_that_she_is_sent_do_not_count_the_hidden(live_game, ada, bea):
    """Ids made in one step must not be a stem and a counter, or a gap shows."""
    ring = Ring(live_game, brawler(live_game, "Cy", None))
    ring.do("Hide", fighter=ring.fighter("Cy").id, hidden=True)
    ring.enter(ada)
    ring.do("Begin")
    ring.do("Countdown")
    hidden, hers = (slot.id for slot in ring.scene.slots)
    assert hers in live_game.client(ada.player).get(ring.url()).text
    assert hidden[:8] != hers[:8]


def test_a_sign_is_nobodys_business_until_both_are_shown(twins):
    def story(watcher, other, sign):
        bea = brawler(watcher.game, "Bea", other)
        ring = Ring(watcher.game, watcher.ada, bea)
        ring.do("Attack", fighter=bea, target=watcher.ada, deed="Strike")
        watcher.follows(ring, ("Show", {"by": other, "role": "attacker", "sign": sign}))
        watcher.browses(ring)
        # The narrator may be throwing against her.
        watcher.seen.append(normal(Board(fresh(ring.fight)).everyone().parts[boards.NARRATOR]))

    assert_alike(*twins(story, "rock", "paper"))


def test_a_staff_members_shared_screen_is_everyones(ring, ada):
    ring.do("AddExtras", who="a sniper", hidden=1)
    ring.do("Wound", fighter=ada, kind="lethal")
    url = f"{ring.url('fight_stream')}?screen"
    staff, player = (ring.game.client(each) for each in (ring.game.narrator, ada.player))
    assert staff.get(url).text == player.get(url).text
    page = staff.get(ring.url("fight_screen")).text
    assert "Ada" in page and "Sniper" not in page and "lethal" not in page


def test_a_stamp_that_happens_to_be_all_digits_is_compared_like_any_other():
    field = '<input type="hidden" name="at" value="{}">'.format
    assert normal(field("123456")) == normal(field("12ab56"))
    assert normal(field("123456") + field("654321")) != normal(field("123456") * 2)
