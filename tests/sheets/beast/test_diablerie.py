import pytest

from chronicle.dice.throws import Throw
from chronicle.rulebooks.shelf import rulebook
from sheets.blood.bonds import set_bond
from sheets.characters.rules import Sheet
from sheets.diablerie import services, spoils
from sheets.diablerie.rules import Drain, Effect, Facts, OutOfTurn, Progress, Step, Stop, advance
from sheets.models import State
from sheets.purchases.models import Insight
from sheets.states.services import set_state
from sheets.vitals.services import take_wound
from tests.sheets.beast.steps import TIE, WIN, afflictions, falls, held, refused, undo, vampire
from tests.support.filling import fill, words
from tests.support.game import fresh

LIVE = rulebook("live")


def run(step, *commands, bids=5, health=3, generation=8):
    state, effects = Progress(step), []
    for command in commands:
        facts = Facts(bids, 12, 4, 2, generation, victim_blood=1, victim_health=health)
        state, events = advance(LIVE, state, facts, command)
        effects += [event.effect for event in events if event.effect]
    return state, effects


def begun(game, traits, theirs=None, **details):
    ada = vampire(game, traits=traits, generation=12, clan="Brujah", **details)
    elder = vampire(game, "Elder", theirs, player=None, generation=8)
    set_state(game.storyteller, elder, State.TORPOR, seen="in_play", reason="Old")
    return ada, elder, services.begin(game.storyteller, ada, elder, reason="Hunger")


def test_health_is_drained_only_from_a_victim_who_is_not_in_torpor():
    assert run(Step.BLOOD, Drain())[0].step == Step.HEALTH
    assert run(Step.BLOOD, Drain(), health=0)[0].step == Step.SOUL
    with pytest.raises(OutOfTurn):
        run(Step.BLOOD, Throw.WIN)


def test_the_victim_defends_her_health_with_stamina_until_she_has_none():
    assert run(Step.HEALTH, Throw.TIE, bids=3)[1] == [Effect.WOUND]
    assert run(Step.HEALTH, Throw.TIE, bids=2)[0] == Progress(Step.HEALTH, 1, 1)
    assert run(Step.HEALTH, Throw.WIN, Throw.WIN, Drain())[0].step == Step.SOUL


def test_running_out_of_traits_spares_the_victim_only_before_the_soul():
    assert run(Step.HEALTH, Throw.LOSS, bids=1) == (Progress(Step.STOPPED, 1), [])
    assert run(Step.SOUL, Throw.LOSS, bids=1) == (Progress(Step.STOPPED, 1), [Effect.DESTROY])
    assert run(Step.SOUL, Stop())[1] == [Effect.DESTROY]


def test_the_soul_defends_with_three_more_traits_and_only_an_elder_moves_generation():
    assert run(Step.SOUL, Throw.TIE, bids=7)[0].step == Step.SOUL
    assert Effect.GENERATION in run(Step.SOUL, Throw.TIE, bids=8)[1]
    assert Effect.GENERATION not in run(Step.SOUL, Throw.WIN, generation=12)[1]


@pytest.mark.parametrize(
    ("hers", "offered"),
    [
        ({}, ["Auspex"]),
        ({"Auspex": 2}, ["Protean"]),
        ({"Auspex": 2, "Protean": 2}, ["Auspex"]),
        ({"Auspex": 4, "Protean": 2}, ["Protean"]),
        ({"Auspex": 4, "Protean": 3}, ["Auspex"]),
        ({"Auspex": 5, "Protean": 3}, ["Occult"]),
    ],
)
def test_a_win_looks_for_disciplines_in_order_and_else_counts_as_a_tie(hers, offered):
    def sheet(dots):
        return Sheet(
            {("disciplines", k): n for k, n in dots.items()} | {("abilities", "Occult"): 2}
        )

    victim = sheet({"Auspex": 6, "Protean": 3, "Thaumaturgy": 3, "Necromancy": 1})
    assert [name for _, name in spoils.prize(LIVE, "win", sheet(hers), victim).options] == offered


@pytest.mark.parametrize(
    ("result", "group"), [("win", "negative_physical"), ("tie", "derangements"), ("loss", "flaws")]
)
def test_the_price(result, group):
    assert spoils.price(LIVE, result, Sheet()).options[0][0] == group


def test_a_12th_who_takes_the_soul_of_an_8th_is_11th(live_game):
    game, theirs = live_game, {"Auspex": 2, "Thaumaturgy": 1}
    ada, elder, rite = begun(game, {"Brawny": 5, "Humanity": 4}, theirs)
    client, url = game.client(game.storyteller), game.url("diablerie", rite.pk)
    for way in ("drain", "drain_all", "loss", "win", "win"):
        fill(client, url, way=way)
    fill(client, url, pick0="disciplines/Auspex")
    fill(client, url, way="loss")
    assert "Complete" in words(fill(client, url, pick0="flaws/Eerie Presence"))
    services.grant_texts(game.storyteller, rite, "Thaumaturgy")
    services.add_elders_effect(game.storyteller, rite, "A second voice")
    assert (fresh(ada).generation, fresh(ada).xp_earned, fresh(elder).state) == (11, 0, "destroyed")
    assert [held(ada, name) for name in ("Humanity", "Auspex", "Eerie Presence")] == [3, 1, 2]
    assert afflictions(game, ada) == ["Aura tainted by diablerie", "A second voice"]
    assert {each.discipline for each in Insight.objects.all()} == {"Auspex", "Thaumaturgy"}
    assert game.differences() == []


def test_two_ties_give_two_ability_points_and_a_temporary_derangement(live_game):
    game, teller = live_game, live_game.storyteller
    ada, _, rite = begun(game, {"Brawny": 5}, {"Occult": 1, "Melee": 3}, path="Path of Night")
    services.drain(teller, rite, 99)
    services.contest(teller, rite, WIN)
    services.contest(teller, rite, TIE)
    with refused("had only Occult 1"):
        services.name_spoils(teller, rite, [("abilities", "Occult")] * 2)
    services.name_spoils(teller, rite, [("abilities", "Melee")] * 2)
    services.contest(teller, rite, TIE)
    services.name_spoils(teller, rite, [("derangements", "Fugue")])
    assert (held(ada, "Melee"), held(ada, "Humanity")) == (2, 5)
    assert "Fugue, temporary" in afflictions(game, ada)


def test_an_incapacitated_victim_is_drained_into_torpor(live_game):
    game, teller = live_game, live_game.storyteller
    ada, bea = vampire(game, traits={"Brawny": 3}), vampire(game, "Bea", {"Tough": 2})
    with refused("must first be incapacitated"):
        services.begin(teller, ada, bea, reason="Spite")
    for _ in range(8):
        take_wound(teller, bea, "lethal")
    rite = services.begin(teller, ada, bea, reason="Spite")
    services.drain(teller, rite, 10)
    with refused("have changed"):
        services.contest(teller, rite, WIN, shown="0")
    services.contest(teller, rite, WIN, shown="1")
    assert (fresh(bea).state, fresh(rite).step) == ("torpor", "soul")
    set_state(teller, bea, State.DESTROYED, seen="torpor", reason="The sun")
    assert (fresh(rite).step, game.differences()) == ("stopped", [])


def test_at_the_table_generation_never_moves_and_every_move_can_be_reversed(game):
    ada, elder, rite = begun(game, {"Strength": 4})
    entries = [game.last_entry()]
    services.drain(game.storyteller, rite, 15)
    entries.append(game.last_entry())
    for faces in ((9, 9, 9, 9), (10, 9, 9, 8)):
        services.contest(game.storyteller, rite, falls(*faces))
        entries.append(game.last_entry())
    assert (fresh(rite).step, fresh(ada).generation, fresh(elder).state) == (
        "done",
        12,
        "destroyed",
    )
    with refused("relies on this"):
        undo(game, entries[0])
    for entry in reversed(entries):
        undo(game, entry)
    assert (fresh(elder).state, fresh(elder).blood, held(ada, "Humanity")) == ("torpor", 15, 7)
    assert (afflictions(game, ada), game.differences()) == ([], [])


def mark(game, character, state):
    set_state(game.storyteller, character, state, seen=fresh(character).state, reason="So")


def test_neither_a_bystander_nor_the_victim_learns_who_did_it(live_game):
    game, teller = live_game, live_game.storyteller
    players = game.member("thrall"), game.member("victim")
    attacker = vampire(game, "Zillah", {"Brawny": 5})
    thrall, victim = (
        vampire(game, n, player=p) for n, p in zip(("Bea", "Cleo"), players, strict=True)
    )
    set_bond(teller, thrall, victim, 1, seen=0, reason="A sip")
    mark(game, victim, State.TORPOR)
    rite = services.begin(teller, attacker, victim, reason="Zillah is hungry")
    services.drain(teller, rite, 99)
    services.contest(teller, rite, WIN)
    hers, theirs = (
        words(game.client(each.player).get(game.url("history", each.pk))).lower()
        for each in (thrall, victim)
    )
    assert "settled by the storytellers" not in hers
    assert not [word for word in ("drain", "diablerie", "zillah") if word in hers]
    assert not [word for word in ("diablerie", "zillah") if word in theirs]


@pytest.mark.parametrize("attacker_sleeps", [True, False])
def test_an_interrupted_draining_is_refused_and_breaks_off_harmlessly(live_game, attacker_sleeps):
    game, teller = live_game, live_game.storyteller
    ada, elder, rite = begun(game, {"Brawny": 5})
    services.drain(teller, rite, 99)
    mark(game, *((ada, State.TORPOR) if attacker_sleeps else (elder, State.IN_PLAY)))
    client, url = game.client(teller), game.url("diablerie", rite.pk)
    assert "give a reason to override" in words(fill(client, url, way="win"))
    with refused("in torpor" if attacker_sleeps else "no longer helpless"):
        services.drain(teller, rite, 1)
    fill(client, url, way="stop")
    assert (fresh(rite).step, fresh(elder).is_gone, game.differences()) == ("stopped", False, [])


def test_a_reason_overrides_an_interruption_and_only_staff_read_it(live_game):
    game = live_game
    _, elder, rite = begun(game, {"Brawny": 5})
    services.drain(game.storyteller, rite, 99)
    mark(game, elder, State.IN_PLAY)
    fill(game.client(game.storyteller), game.url("diablerie", rite.pk), way="win", despite="Staked")
    entry = game.last_entry()
    assert (fresh(elder).state, entry.override, entry.staff_note) == ("destroyed", True, "Staked")
    assert "Staked" not in entry.reason


def test_a_victim_ruled_helpless_stays_so_until_her_state_changes(game):
    ada, bea, teller = vampire(game), vampire(game, "Bea"), game.storyteller
    rite = services.begin(teller, ada, bea, override=True, reason="Staked")
    services.drain(teller, rite, 1)
    mark(game, bea, State.AWAY)
    with refused("no longer helpless"):
        services.drain(teller, rite, 1)


def test_the_fatal_step_previews_her_ending_and_then_leads_to_it(live_game):
    game, teller = live_game, live_game.storyteller
    _, elder, rite = begun(game, {"Brawny": 5})
    set_bond(teller, vampire(game, "Bea"), elder, 1, seen=0, reason="A sip")
    client, url = game.client(teller), game.url("diablerie", rite.pk)
    assert "If she is destroyed" not in words(client.get(url))
    foreseen = words(fill(client, url, way="drain_all")).partition("If she is destroyed")[2]
    assert "Elder State In torpor → Destroyed" in foreseen
    assert "Stopped short" not in foreseen
    assert (fresh(elder).state, fresh(rite).step) == ("torpor", "soul")
    after = fill(client, url, way="win").text
    assert game.url("ending", elder.pk) in after
    assert game.url("item_box") in after


def test_an_impossible_id_in_the_address_finds_no_diablerie(game):
    assert game.client(game.storyteller).get(game.url("diablerie", 2**63)).status_code == 404
