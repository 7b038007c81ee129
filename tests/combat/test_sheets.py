"""What a step does to a sheet, and that undoing it puts the sheet back."""

import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Entry
from chronicle.refusal import Refusal
from combat.fights import undoing
from combat.fights.models import Step
from combat.tracker.rules.play import Ruled, Stale
from salon.status.reading import temporary_of
from sheets.blood.spending import raise_trait
from sheets.characters.reading import traits_of
from sheets.models import State
from sheets.spent.refreshing import refresh_spent
from sheets.states.services import set_state
from sheets.vitals.rules import Wounds
from sheets.vitals.services import change_pool, clear_wound, take_wound
from tests.guards.tables import changed_since, everything
from tests.support.fights import Ring, brawler, conditions, inbox, spent, undoable
from tests.support.filling import words
from tests.support.game import fresh


def joined(ring, traits=None, **details):
    her = brawler(ring.game, "Cy", traits=traits, **details)
    ring.enter(her)
    return her


def test_wounds_blood_and_willpower_reach_the_sheet(ring, ada):
    with undoable(ring):
        ring.do("Wound", fighter=ada, kind="lethal", levels=3)
        ring.do("Clear", fighter=ada, kind="lethal")
        ring.do("Heal", by=ada.player, fighter=ada, kind="lethal")
        ring.do("Drain", fighter=ada)
        ring.do("Pool", by=ada.player, fighter=ada, pool="willpower", points=-1)
        now = fresh(ada)
        assert now.wounds == Wounds(lethal=1)
        assert (now.blood, now.willpower) == (ada.blood - 2, ada.willpower - 1)
        assert ring.game.last_entry().actor == ada.player


def test_a_step_that_changes_no_sheet_leaves_no_entry(ring, ada):
    last = ring.game.last_entry()
    ring.do("Mark", fighter=ada, condition="Prone")
    ring.do("AddExtras", who="a guard")
    ring.do("Wound", fighter=ring.fighter("Guard").id, kind="lethal")
    assert ring.game.last_entry() == last
    assert ring.fighter("Guard").body.wounds.lethal == 1


def test_a_lost_challenge_takes_the_bid_and_the_ability_spent_on_a_retest(ring, ada, bea):
    with undoable(ring):
        ring.throw(ada, bea, "attacker")
        ring.do("Again", by=bea.player, role="defender", source="ability")
        ring.do("Thrown", won="attacker")
        ring.do("Settle")
        assert (spent(ada), spent(bea)) == ({}, {"Brawl": 1, "Brawny": 1})
        assert fresh(bea).wounds == Wounds(bashing=1)


def test_lost_traits_stay_lost_in_the_next_fight_until_staff_refresh_them(ring, ada, bea):
    ring.challenge(ada, bea, "defender")
    ring.do("End")
    later = Ring(ring.game, ada)
    assert later.fighter(ada).body.unspent("physical")["Brawny"] == 2
    refresh_spent(ring.game.narrator)
    later.do("Begin")
    assert later.fighter(ada).body.unspent("physical")["Brawny"] == 3


def test_a_trait_raised_with_blood_is_lost_first_and_the_rest_end_with_the_scene(ring, ada, bea):
    with undoable(ring):
        for _ in range(2):
            ring.do("Raise", by=ada.player, fighter=ada, name="Physical")
        assert conditions(ring.game, ada) == [("boost", "Physical")] * 2
        ring.challenge(ada, bea, "defender")
        assert (conditions(ring.game, ada), spent(ada)) == ([("boost", "Physical")], {})
        ring.do("Begin")
        ring.do("End")
        assert conditions(ring.game, ada) == []
        assert fresh(ada).blood == ada.blood - 2


def test_the_end_of_one_fight_leaves_what_she_has_raised_for_another(ring, ada, bea):
    ring.do("Begin")
    ring.do("Raise", fighter=bea, name="Physical")
    ring.do("Leave", fighter=ada)
    other = Ring(ring.game, ada)
    other.do("Begin")
    other.do("Raise", fighter=ada, name="Physical")
    ring.do("End")
    assert (conditions(ring.game, ada), conditions(ring.game, bea)) == ([("boost", "Physical")], [])
    other.do("End")
    assert conditions(ring.game, ada) == []


def test_mettle_holds_the_first_wound(ring):
    cy = joined(ring, {"Fortitude": 2})
    with undoable(ring):
        ring.do("Wound", fighter=cy, kind="lethal", levels=2)
        assert (conditions(ring.game, cy), fresh(cy).lethal) == ([("mettle", "lethal")], 1)
        for _ in range(2):
            ring.do("Clear", fighter=cy, kind="lethal")
        assert (conditions(ring.game, cy), fresh(cy).lethal) == ([], 0)
        ring.do("Wound", fighter=cy, kind="aggravated")
        assert conditions(ring.game, cy) == [("mettle", "aggravated")]


def test_a_renewal_is_once_a_session_whatever_the_fight(ring, ada, bea):
    ring.challenge(ada, bea, "defender")
    with undoable(ring):
        ring.do("Renew", by=ada.player, fighter=ada, category="physical")
        assert (spent(ada), fresh(ada).willpower) == ({}, ada.willpower - 1)
    ring.do("Renew", by=ada.player, fighter=ada, category="physical")
    later = Ring(ring.game, ada, bea)
    later.challenge(ada, bea, "defender")
    with pytest.raises(Ruled, match="renewal this session"):
        later.do("Renew", by=ada.player, fighter=ada, category="physical")


def test_prowess_renews_her_traits_of_strength(ring, bea):
    cy = joined(ring, {"Potence": 1})
    ring.challenge(cy, bea, "defender")
    with undoable(ring):
        ring.do("Prowess", fighter=cy)
        assert (spent(cy), conditions(ring.game, cy)) == ({}, [("renewed", "Prowess")])


@pytest.mark.parametrize(("pay", "left"), [("willpower", (4, 5)), ("physical", (5, 2))])
def test_aegis_is_paid_for_with_permanent_traits(ring, bea, pay, left):
    cy = joined(ring, {"Fortitude": 5})
    ring.challenge(bea, cy, "attacker", "Weapon")
    with undoable(ring):
        ring.do("Aegis", by=cy.player, blow=ring.scene.blows[0].id, pay=pay)
        traits = traits_of(cy)
        physical = sum(n for (group, _), n in traits.items() if group == "physical")
        assert (fresh(cy).willpower, physical) == left
        assert traits["willpower", "Willpower"] == left[0]
        assert fresh(cy).wounds == Wounds()


def test_status_that_she_bids_and_loses_leaves_her_temporary_pool(ring, bea):
    cy = joined(ring, {("status", "Feared"): 1})
    had = temporary_of(cy).total
    with undoable(ring):
        ring.do("Attack", fighter=cy, target=bea, deed="Intimidate")
        ring.do("Stance", by=cy.player, role="attacker", bid="Status", ability="Intimidation")
        ring.do("Thrown", won="defender")
        ring.do("Accept", by=cy.player, role="attacker")
        assert (temporary_of(cy).total, spent(cy)) == (had - 1, {})


def test_celerity_taken_back_returns_no_more_blood_than_she_can_hold(ring):
    cy = joined(ring, {"Celerity": 1})
    ring.do("Begin")
    ring.do("Declare", fighter=cy, deed="Strike", celerity=1)
    assert fresh(cy).blood == cy.blood - 1
    ring.do("Declare", fighter=cy, deed="Strike")
    assert fresh(cy).blood == cy.blood
    ring.do("Declare", fighter=cy, deed="Strike", celerity=1)
    ring.do("Pool", fighter=cy, pool="blood", points=1)
    ring.do("Declare", fighter=cy, deed="Strike")
    assert fresh(cy).blood == cy.blood


@pytest.mark.parametrize(
    ("creature", "kind", "state", "held"),
    [
        ("vampire", "bashing", "in_play", ["unconscious"]),
        ("vampire", "lethal", "torpor", []),
        ("vampire", "aggravated", "torpor", ["dying"]),
        ("mortal", "lethal", "in_play", ["dying"]),
    ],
)
def test_damage_past_the_track_fells_her_on_the_sheet(ring, creature, kind, state, held):
    cy = joined(ring, kind=creature)
    with undoable(ring):
        ring.do("Wound", fighter=cy, kind=kind, levels=9)
        ring.do("Wound", fighter=cy, kind=kind)
        assert fresh(cy).state == state
        assert [kind for kind, _ in conditions(ring.game, cy)] == held


def test_she_goes_from_unconscious_to_torpor_to_dying_and_staff_are_told(ring, ada):
    ring.do("Raise", fighter=ada, name="Physical")
    with undoable(ring):
        ring.do("Wound", fighter=ada, kind="bashing", levels=9)
        ring.do("Clear", fighter=ada, kind="bashing")
        assert conditions(ring.game, ada) == [("boost", "Physical")]
        for kind in ("bashing", "lethal", "aggravated"):
            ring.do("Wound", fighter=ada, kind=kind, levels=2)
        assert conditions(ring.game, ada) == [("dying", "")]
        assert "Ada dies, once a storyteller confirms it." in inbox(ring.game.storyteller)


def test_an_overruled_step_is_an_override_in_the_audit(ring, ada):
    ring.do("Wound", fighter=ada, kind="bashing", levels=9)
    spend = {"fighter": ada, "pool": "blood", "points": -1}
    for by, reason in ((ring.game.narrator, ""), (ada.player, "I say so")):
        with pytest.raises(Ruled):
            ring.do("Pool", by=by, overrule=reason, **spend)
    with undoable(ring):
        ring.do("Pool", overrule="A last effort", **spend)
        entry = ring.game.last_entry()
        assert (entry.override, entry.staff_note) == (True, "A last effort")
        page = words(ring.game.client(ring.game.auditor).get(ring.game.url("entry", entry.pk)))
        assert "A last effort" in page and "Ada is beyond spending blood." in page


def test_a_reason_that_no_rule_needed_makes_no_override(ring, ada):
    ring.do("Drain", fighter=ada, overrule="Just in case")
    assert not ring.game.last_entry().override


def test_a_narrator_who_tends_her_own_character_is_flagged(ring):
    cy = joined(ring, player=ring.game.narrator)
    ring.do("Drain", fighter=cy)
    assert ring.game.last_entry().own_character


def test_the_next_step_sees_what_changed_outside_the_fight(ring, ada):
    take_wound(ada.player, ada, "lethal")
    raise_trait(ada.player, ada, "Physical")
    ring.do("Heal", fighter=ada, kind="lethal")
    body = ring.fighter(ada).body
    assert (body.blood, body.raised) == (ada.blood - 2, {"Physical": 1})
    ring.undo()
    assert (fresh(ada).blood, fresh(ada).lethal) == (ada.blood - 1, 1)
    change_pool(ada.player, ada, "blood", 1 - ada.blood)
    with pytest.raises(Refusal, match="blood"):
        ring.do("Heal", fighter=ada, kind="lethal")
    assert ring.game.differences() == []


def test_one_who_has_left_play_takes_no_wound_and_does_not_keep_the_scene_open(ring, ada):
    ring.do("Begin")
    ring.do("Raise", fighter=ada, name="Physical")
    set_state(ring.game.storyteller, ada, State.RETIRED, seen=ada.state, reason="Moved away")
    with pytest.raises(Refusal, match="left play"):
        ring.do("Wound", fighter=ada, kind="lethal")
    with pytest.raises(Refusal, match="left play"):
        Ring(ring.game, ada)
    ring.do("Leave", fighter=ada)
    ring.do("End")
    assert fresh(ring.fight).over
    assert ring.game.differences() == []


def test_each_undo_gives_back_the_scene_as_it_stood(ring, ada, bea):
    states = []
    for do, given in [
        ("AddExtras", {"who": "two guards"}),
        ("Begin", {}),
        ("Wound", {"fighter": ada, "kind": "lethal"}),
        ("Attack", {"fighter": ada, "target": bea, "deed": "Strike"}),
        ("Thrown", {"won": "attacker"}),
        ("Settle", {}),
        ("Countdown", {}),
        ("Leave", {"fighter": bea}),
        ("End", {}),
    ]:
        states.append(ring.scene)
        ring.do(do, **given)
    for state in reversed(states):
        version = fresh(ring.fight).version
        ring.undo()
        assert (ring.scene, fresh(ring.fight).version) == (state, version + 1)


def test_an_entry_reversed_from_the_audit_is_not_reversed_again(ring, ada):
    for _ in range(2):
        ring.do("Drain", fighter=ada)
    reverse(ring.game.storyteller, ring.game.last_entry(), reason="A slip")
    assert ring.undo(2) == 2
    assert fresh(ada).blood == ada.blood
    assert ring.game.differences() == []


def test_a_blocked_undo_says_why_and_changes_nothing(ring, ada, bea):
    ring.do("Wound", fighter=ada, kind="lethal")
    ring.do("Drain", fighter=bea)
    clear_wound(ada.player, ada, "lethal")
    before = everything()
    with pytest.raises(Refusal, match=r"Nothing was undone.*Ada.*Reverse what used it first"):
        ring.undo(2)
    assert not changed_since(before)


def test_an_undo_from_a_stale_screen_changes_nothing(ring, ada):
    ring.do("Drain", fighter=ada)
    seen = ring.steps[0]
    ring.do("Drain", fighter=ada)
    undone = ring.steps[0]
    with pytest.raises(Stale):
        undoing.undo(ring.game.narrator, ring.fight, step=seen, latest=seen)
    ring.undo()
    theirs = Ring(ring.game, ada).steps[0]
    for step, latest in [(undone, undone), (seen, undone), (theirs, theirs), (theirs, seen)]:
        with pytest.raises(Stale):
            undoing.undo(ring.game.narrator, ring.fight, step=step, latest=latest)
    assert fresh(ada).blood == ada.blood - 1
    assert Entry.objects.exclude(reverses=None).count() == 1
    assert Step.objects.get(undone_by=ring.game.narrator).pk == undone


def test_undoing_the_end_reopens_the_scene_with_its_hold_and_what_blood_raised(ring, ada):
    ring.do("Begin")
    ring.do("Raise", fighter=ada, name="Physical")
    ring.do("End")
    ring.undo()
    assert not fresh(ring.fight).over and ring.game.chronicle.holds.count() == 1
    assert conditions(ring.game, ada) == [("boost", "Physical")]


def test_undoing_her_entrance_shuts_her_player_out(ring):
    cy = joined(ring, player=ring.game.member("late"))
    client = ring.game.client(cy.player)
    assert client.get(ring.url()).status_code == 200
    ring.undo()
    assert client.get(ring.url()).status_code == 404
    assert "Cy" not in words(ring.game.client(ring.game.narrator).get(ring.url("fight_log")))
    ring.undo()
    assert (ring.scene.fighters, ring.fight.characters.count()) == ([], 0)
