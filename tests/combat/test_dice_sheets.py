"""What a fight with dice does to a sheet, and that undoing it puts the sheet back."""

import re

import pytest

from chronicle.journal.writing import open_entry
from chronicle.refusal import Refusal
from combat.fights.armoury import armoury
from sheets.beast.frenzy import provoke
from sheets.beast.models import FRENZY, Peril
from sheets.beast.outcomes import fall_into_frenzy
from sheets.beast.trials import give_in
from sheets.blood.models import Bond
from sheets.blood.spending import raise_trait
from sheets.items import passing
from sheets.items.cards import issue, take_away
from sheets.items.catalogue import change_ware, set_listing, values_of
from sheets.items.models import Answer, Item, Listing, Ware
from sheets.models import State
from sheets.vitals.rules import Wounds
from sheets.vitals.services import blood_limit
from tests.support.fights import HIT, DiceRing, conditions, hand_her, inbox, undoable, veteran
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh


@pytest.fixture
def ada(game):
    return veteran(game, "Ada", generation=10)


@pytest.fixture
def bea(game):
    return veteran(game, "Bea", game.member("other"), {"Fortitude": 1}, generation=10)


@pytest.fixture
def ring(game, cup, ada, bea):
    return DiceRing(game, ada, bea)


def kinds(game, character):
    return [kind for kind, _ in conditions(game, character)]


def link(page, label):
    return re.search(rf'href="([^"]+)">{label}<', page.text)[1]


def arm(ring, character, *names):
    """The scene reads her new cards at its next step."""
    hand_her(ring.game, character, *names)
    ring.do("Remark", text="Steel")


def hungry(ring, character, points):
    for _ in range(points):
        ring.do("Drain", fighter=character)
    return fresh(character).blood


def test_a_wound_reaches_the_sheet_only_when_it_is_confirmed(ring, ada, bea):
    arm(ring, ada, "Knife")
    with undoable(ring):
        ring.land(ada, bea, "Weapon", "Knife", dealt=4, soaked=1)
        assert fresh(bea).wounds == Wounds()
        ring.do("Confirm")
        assert fresh(bea).wounds == Wounds(lethal=3)


def test_past_a_full_track_she_falls_into_torpor(ring, ada, bea):
    arm(ring, ada, "Knife")
    ring.do("Wound", fighter=bea, kind="lethal", levels=7)
    with undoable(ring):
        ring.hit(ada, bea, "Weapon", "Knife", dealt=1)
        assert fresh(bea).state == State.TORPOR and "torpor" in inbox(bea.player)[-1]


def test_final_death_waits_for_a_storyteller_who_follows_the_link_on_the_card(ring, game, bea):
    ring.do("Wound", fighter=bea, kind="aggravated", levels=7)

    def burn():
        ring.do("Hazard", fighter=bea, cause="The sun", amount=2)
        ring.damage()
        ring.do("Confirm")
        assert not fresh(bea).is_gone and ring.fighter(bea).body.down == "death"

    with undoable(ring):
        burn()
    burn()
    narrator, teller = game.client(game.narrator), game.client(game.storyteller)
    tab = link(narrator.get(ring.url()), "A storyteller confirms her death, or spares her")
    assert "until a storyteller confirms it" in words(narrator.get(tab))
    assert "Confirm her death" not in words(narrator.get(tab))
    ending = link(teller.get(tab), "Confirm her death")
    confirmed = form_on(fill(teller, ending, reason="The sun"))
    assert not fresh(bea).is_gone
    del confirmed["preview"]
    teller.post(ending, confirmed)
    assert fresh(bea).state == State.DESTROYED
    ring.do("End")
    assert ring.fighter(bea).body.down == "gone" and game.differences() == []


def test_destroyed_armour_takes_its_card_and_any_offer_of_it(ring, game, ada, bea):
    arm(ring, bea, "Reinforced clothes", "Knife")
    card = Item.objects.get(character=bea, name="Reinforced clothes")
    offer = passing.offer(bea.player, card, ada)
    with undoable(ring):
        ring.hit(ada, bea, dealt=2, soaked=2)
        assert list(ring.gear(bea)) == ["Knife"] and not fresh(card).held
        assert fresh(offer).answer == Answer.LAPSED
    assert fresh(card).held and fresh(offer).answer == Answer.WAITING


def test_armour_that_was_handed_out_breaks_without_touching_a_card(ring, ada, bea):
    arm(ring, bea, "Kevlar vest")
    ring.do("Arm", name="Reinforced clothes", fighters=[bea])
    last = ring.game.last_entry()
    ring.hit(ada, bea, dealt=2, soaked=2)
    assert list(ring.gear(bea)) == ["Kevlar vest"] and ring.game.last_entry() == last


def stake(ring, ada, bea):
    ring.hit(ada, bea, "Stake the heart", "Stake", dealt=3)
    assert kinds(ring.game, bea) == ["staked"]


def test_a_stake_is_put_in_and_drawn_in_the_fight(ring, ada, bea):
    arm(ring, ada, "Stake")
    with undoable(ring):
        stake(ring, ada, bea)
    stake(ring, ada, bea)
    for do, given in [("Free", {"fighter": ada, "target": bea}), ("Loose", {"fighter": bea})]:
        with undoable(ring):
            ring.do(do, **given)
            assert kinds(ring.game, bea) == []


def test_a_stake_outlasts_the_scene_and_stops_her_blood_until_staff_draw_it(ring, game, ada, bea):
    arm(ring, ada, "Stake")
    stake(ring, ada, bea)
    ring.do("End")
    game.turn()
    assert DiceRing(game, bea).fighter(bea).body.staked
    with pytest.raises(Refusal, match="staked"):
        raise_trait(bea.player, bea, "Strength")

    hers, narrator = game.client(bea.player), game.client(game.narrator)
    tab, healing = game.url("blood", bea.pk), f"{game.url('heal_acting', bea.pk)}?kind=lethal"
    offers = ("Raise Strength", "Heal 1 lethal", ">Drink<", "Make a ghoul", "Pay for a Discipline")
    for client in (hers, narrator):
        page = client.get(tab).text
        assert "spends no blood" in page and not [each for each in offers if each in page]
        assert "spends no blood" in words(client.get(healing))
    assert ">End<" not in hers.get(tab).text
    drawing = link(narrator.get(tab), "End")
    assert hers.get(drawing).status_code == 403
    assert "The stake is drawn." in words(fill(narrator, drawing, reason="A friend came"))
    assert all(each in hers.get(tab).text for each in offers)
    assert kinds(game, bea) == [] and game.differences() == []


@pytest.mark.parametrize("peril", ["rage", "fear"])
@pytest.mark.parametrize("botch", [False, True])
def test_a_frenzy_ends_with_the_scene_unless_it_is_prolonged(ring, game, ada, peril, botch):
    triggers = getattr(game.chronicle.book.beast.frenzy, peril)
    cause = next(name for name, each in triggers.items() if not each.needs_hunger)
    ring.begin()
    with undoable(ring):
        ring.do("Provoke", fighter=ada, cause=cause)
        ring.roll("Resist", [1] * botch + [2] * 9, by=ada.player, dread=ring.scene.dreads[0].id)
        body = DiceRing(game, ada).fighter(ada).body
        assert (body.frenzied, body.fleeing, body.prolonged) == (True, peril == "fear", botch)
        with undoable(ring):
            ring.do("Calm", fighter=ada)
            assert kinds(game, ada) == []
        ring.do("End")
        assert kinds(game, ada) == [FRENZY] * botch
        ring.undo()
        assert kinds(game, ada) == [FRENZY]


def test_fire_turns_a_prolonged_rage_into_a_prolonged_flight(ring, game, ada):
    with open_entry(game.storyteller, "beast.test", "The Beast") as entry:
        fall_into_frenzy(entry, entry.load(ada), "rage", prolonged=True)
    ring.do("Provoke", fighter=ada, cause="A bonfire")
    with undoable(ring):
        ring.do("GiveIn", dread=ring.scene.dreads[0].id)
        body = DiceRing(game, ada).fighter(ada).body
        assert body.fleeing and body.prolonged and kinds(game, ada) == [FRENZY]


def test_a_frenzy_begun_on_the_beast_tab_drives_her_in_the_fight(ring, game, ada, bea):
    trial = provoke(ada.player, ada, Peril.FEAR, "A bonfire")
    hers = game.client(ada.player)
    give_in(ada.player, trial)
    assert "Rötschreck" in words(hers.get(ring.url()))
    ring.begin()
    with pytest.raises(Refusal, match="only flees"):
        ring.attack(ada, bea, by=ada.player)
    with undoable(ring):
        ring.do("Resolve", by=ada.player, fighter=ada, steer=1)
        ring.attack(ada, bea, by=ada.player)
        assert fresh(ada).willpower == ada.willpower - 1
    ring.do("End")
    assert kinds(game, ada) == []


def test_feeding_moves_blood_and_is_one_step_of_a_bond_in_a_night(ring, ada, bea):
    had = hungry(ring, ada, 4)
    ring.begin()
    ring.hit(ada, bea, "Hold")
    with undoable(ring):
        for _ in range(2):
            ring.do("EndTurn")
        ring.hit(ada, bea, "Bite to feed")
        assert (fresh(ada).blood, fresh(bea).blood) == (had + 3, bea.blood - 3)
        for _ in range(2):
            ring.do("EndTurn")
        ring.do("Drink", by=ada.player, fighter=ada)
        most = blood_limit(ring.game.chronicle.book, ada)
        assert (fresh(ada).blood, fresh(bea).blood) == (min(had + 6, most), bea.blood - 6)
        assert Bond.objects.get(thrall=ada, regnant=bea).steps == 1
    assert not Bond.objects.filter(steps__gt=0)


def test_a_drained_mortal_is_dying_and_binds_nobody(ring, game, ada):
    cy = veteran(game, "Cy", None, kind="mortal")
    ring.enter(cy)
    hungry(ring, cy, cy.blood - 2)
    had = hungry(ring, ada, 3)
    with undoable(ring):
        ring.hit(ada, cy, "Hold")
        ring.hit(ada, cy, "Bite to feed")
        assert (fresh(ada).blood, fresh(cy).blood, fresh(cy).state) == (had + 2, 0, State.IN_PLAY)
        assert kinds(game, cy) == ["dying"] and "Cy dies" in inbox(game.storyteller)[-1]
        assert not Bond.objects.all()


def test_an_extra_feeds_on_her_and_is_fed_on(ring, ada):
    extras = ring.game.chronicle.book.fights.extras
    kind = next(name for name, each in extras.items() if each.vampire)
    ring.do("AddExtras", who="a vampire", kind=kind)
    with undoable(ring):
        ring.hit("Vampire", ada, "Hold")
        ring.hit("Vampire", ada, "Bite to feed")
        assert fresh(ada).blood == ada.blood - 3
        ring.do("Loose", fighter=ada, grips=1)
        ring.do("Drain", fighter=ada)
        ring.hit(ada, "Vampire", "Hold")
        ring.hit(ada, "Vampire", "Bite to feed")
        assert fresh(ada).blood == ada.blood - 1 and not Bond.objects.all()


def test_willpower_and_blood_are_paid_when_the_dice_are_rolled(ring, ada, bea):
    ring.begin()
    with undoable(ring):
        ring.do("Will", by=ada.player, fighter=ada)
        assert fresh(ada).willpower == ada.willpower
        ring.attack(ada, bea, by=ada.player)
        ring.do("Defend", by=bea.player)
        ring.do("RollDamage", by=bea.player, braced=1)
        assert (fresh(ada).willpower, fresh(bea).blood) == (ada.willpower - 1, bea.blood - 1)


@pytest.mark.parametrize("successes", [0, 1])
def test_healing_while_she_acts_costs_the_blood_either_way(ring, ada, successes):
    ring.do("Wound", fighter=ada, kind="lethal")
    ring.begin()
    with undoable(ring):
        ring.roll("Heal", [HIT] * successes, by=ada.player, fighter=ada, kind="lethal", acting=1)
        assert (fresh(ada).blood, fresh(ada).lethal) == (ada.blood - 1, 1 - successes)


def test_an_attribute_raised_here_or_on_her_tab_counts_once_and_wears_off(ring, game, ada, bea):
    raise_trait(ada.player, ada, "Dexterity")
    ring.begin()
    with undoable(ring):
        ring.do("Raise", by=ada.player, fighter=ada, name="Dexterity")
        assert conditions(game, ada) == [("boost", "Dexterity")] * 2
        ring.attack(ada, bea)
        assert ring.scene.exchange.attack.plan.count == 8
        ring.do("CallOff")
        ring.do("End")
        assert conditions(game, ada) == []


def test_she_fights_with_the_cards_that_she_holds_now(ring, game, ada, bea):
    issue(game.storyteller, ada, name="A locket", reason="Test")
    arm(ring, ada, "Heavy pistol", "Lockpicks", "Police handcuffs", "Pepper spray")
    assert list(ring.gear(ada)) == ["Heavy pistol", "Police handcuffs", "Pepper spray"]
    take_away(game.narrator, Item.objects.get(name="Heavy pistol"), reason="Searched")
    with pytest.raises(Refusal, match="nothing to hand"):
        ring.attack(ada, bea, "Shoot", "Heavy pistol")


@pytest.mark.parametrize("stocked", [False, True])
def test_what_is_handed_out_is_for_the_scene_and_on_no_sheet(ring, game, ada, bea, stocked):
    if stocked:
        hand_her(game, ada)
    last = game.last_entry()
    for name in ("Shotgun", "Tear gas"):
        ring.do("Arm", name=name, fighters=[ada, bea])
    assert list(ring.gear(bea)) == ["Shotgun", "Tear gas"] and ring.gear(ada)["Shotgun"].damage
    assert game.last_entry() == last and not DiceRing(game, ada).gear(ada)
    for by, name in [(game.narrator, "Lockpicks"), (ada.player, "Shotgun")]:
        with pytest.raises(Refusal):
            ring.do("Arm", by=by, name=name, fighters=[ada])


def test_a_renamed_entry_still_works_and_a_withdrawn_one_is_not_handed_out(ring, game, ada, bea):
    hand_her(game, ada)
    for was, now in [("Stake", "Ash spike"), ("Pepper spray", "Mace")]:
        ware = Ware.objects.get(name=was)
        change_ware(game.storyteller, ware, {"name": now}, seen=values_of(ware))
        ring.do("Arm", name=now, fighters=[ada])
    for name in ("Stun gun", "Axe"):
        set_listing(game.storyteller, Ware.objects.get(name=name), Listing.WITHDRAWN)
    assert not {"Stake", "Pepper spray", "Stun gun", "Axe"} & armoury(game.chronicle).keys()
    ring.hit(ada, bea, "Pepper spray", "Mace")
    ring.hit(ada, bea, "Stake the heart", "Ash spike", dealt=3)
    assert kinds(game, bea) == ["staked"]
