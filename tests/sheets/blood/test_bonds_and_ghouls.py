from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle.journal.reversal import reverse
from chronicle.journal.writing import open_entry
from chronicle.models import Notice, Role
from chronicle.refusal import Refusal
from sheets.blood import ghouls, giving, joins
from sheets.blood.bonds import drink, set_bond
from sheets.blood.models import BloodOffer, Bond, Ghoul
from sheets.endings.services import announce
from sheets.models import State
from sheets.states.services import set_state
from sheets.vitals.services import change_pool
from tests.support.filling import fill, words
from tests.support.game import Game, fresh


@pytest.fixture
def game(db):
    return Game(feeding="per_game")


def sip(game, drinker, donor):
    with open_entry(game.storyteller, "test", "Drank") as entry:
        drink(entry, drinker, donor)
    return game.last_entry()


def told(member):
    return list(Notice.objects.filter(member=member).values_list("text", flat=True))


def test_three_drinks_in_one_night_are_one_step_and_on_three_nights_a_full_bond(either):
    ada, bea = either.character(), either.character("Bea")
    change_pool(either.player, ada, "blood", -2)
    first, *_ = [sip(either, ada, bea) for _ in range(3)]
    assert (Bond.objects.get().steps, fresh(ada).blood, fresh(bea).blood) == (1, 10, 7)
    with pytest.raises(Refusal, match="relies on this"):
        reverse(either.storyteller, first, reason="Slip")
    for steps in (2, 3, 3):
        either.turn()
        sip(either, ada, bea)
        assert Bond.objects.get().steps == steps
    assert either.differences() == []


def test_a_reversed_drink_leaves_the_night_free_for_another(game):
    ada, bea = game.character(), game.character("Bea")
    reverse(game.storyteller, sip(game, ada, bea), reason="Slip")
    sip(game, ada, bea)
    assert (Bond.objects.get().steps, game.differences()) == (1, [])


def test_an_empty_donor_gives_nothing_and_a_mortal_makes_no_bond(game):
    ada, bea = game.character(), game.character("Bea")
    change_pool(game.player, bea, "blood", -10)
    with pytest.raises(Refusal, match="too little"):
        sip(game, ada, bea)
    sip(game, ada, game.character("Cy", kind="mortal"))
    assert not Bond.objects.exists()


def test_blood_moves_only_when_both_agree(game):
    other = game.member("other")
    ada, bea = game.character(), game.character("Bea", player=other, known_as="The Widow")
    client, url = game.client(game.player), game.url("give_blood", ada.pk)
    assert "Nobody else goes by" in words(fill(client, url, taker="Bea", scene="A toast"))
    fill(client, url, taker="the widow", points=2, scene="A toast")
    offer = BloodOffer.objects.get()
    assert (fresh(ada).blood, told(other)) == (10, ["Ada offers Bea blood."])
    with pytest.raises(Refusal, match="not yours"):
        giving.accept(game.player, offer)
    with pytest.raises(Refusal, match="Give a reason"):
        giving.accept(game.narrator, offer)
    giving.accept(other, offer)
    with pytest.raises(Refusal, match="already drunk"):
        giving.withdraw(game.player, offer)
    assert (fresh(ada).blood, Bond.objects.get(thrall=bea).steps, game.differences()) == (8, 1, [])


def test_staff_do_not_bind_others_to_their_own_character_unless_alone(game):
    ada, own = game.character(), game.character("Own", player=game.storyteller)
    giving.give_blood(game.storyteller, own, ada, 1, scene="Forced", at_once=True)
    assert game.last_entry().own_character and game.last_entry().override
    game.member("second", Role.STORYTELLER)
    with pytest.raises(Refusal, match="Other staff"):
        giving.give_blood(game.storyteller, own, ada, 1, scene="Forced", at_once=True)


def test_an_unrevealed_donor_is_never_named(game):
    ada, hidden = game.character(), game.character("Lodger", player=None, revealed=False)
    giving.give_blood(game.narrator, hidden, ada, 1, scene="In her sleep", at_once=True)
    client = game.client(game.player)
    pages = [client.get(game.url(name, ada.pk)).text for name in ("blood", "history", "give_blood")]
    assert "Someone unknown" in pages[0] and "Lodger" not in repr([pages, told(game.player)])


def test_a_storyteller_sets_and_breaks_a_bond(game):
    ada, bea = game.character(), game.character("Bea")
    set_bond(game.storyteller, ada, bea, 3, seen=0, reason="Her sire")
    with pytest.raises(Refusal, match="now stands at 3"):
        set_bond(game.storyteller, ada, bea, 1, seen=0, reason="Stale")
    set_bond(game.storyteller, ada, bea, 0, seen=3, reason="The rite")
    broken = game.last_entry()
    assert broken.override and Bond.objects.get().steps == 0
    set_state(game.storyteller, bea, State.DESTROYED, seen="in_play", reason="Sunrise")
    announce(game.storyteller, bea)
    with pytest.raises(Refusal, match="left play"):
        reverse(game.storyteller, broken, reason="Slip")


def test_a_ghoul_falls_due_lapses_and_is_renewed(game):
    ada = game.character()
    dog = ghouls.make_ghoul(game.player, ada, "Biscuit", scene="The yard")
    assert (dog.due, fresh(ada).blood) == (date(1994, 4, 1), 9)
    with pytest.raises(Refusal, match="already been fed"):
        ghouls.renew_ghoul(game.player, dog, scene="Again")
    game.turn(skip_to=date(1994, 3, 28))
    game.turn()
    assert told(game.player) == ["Ada's ghoul, Biscuit, must be renewed by 1 April 1994."]
    assert [each.what for each in joins.waiting_for(fresh(game.player))] == ["Renew Biscuit"]
    game.turn(skip_to=date(1994, 4, 1))
    assert fresh(dog).state == "kept"
    night, _ = game.turn()
    assert fresh(dog).state == "lapsed"
    assert "Biscuit" in words(game.client(game.auditor).get(game.url("lapsed")))
    reverse(game.storyteller, night, reason="Too soon")
    assert fresh(dog).state == "kept"
    game.turn()
    ghouls.renew_ghoul(game.player, dog, scene="The yard")
    assert (fresh(dog).state, fresh(dog).due) == ("kept", date(1994, 5, 2))
    assert (fresh(ada).blood, game.differences()) == (8, [])


@pytest.mark.parametrize("end", ["lapse", "release", "death"])
def test_a_character_is_a_ghoul_only_while_she_is_kept(game, end):
    ada, cy = game.character(), game.character("Cy", player=None, kind="mortal")
    giving.give_blood(game.player, ada, cy, 1, scene="The cab", to_ghoul=True)
    giving.accept(game.narrator, BloodOffer.objects.get())
    assert fresh(cy).kind == "ghoul"
    if end == "lapse":
        game.turn(skip_to=date(1994, 4, 2))
    elif end == "release":
        ghouls.release_ghoul(game.player, Ghoul.objects.get())
    else:
        set_state(game.storyteller, ada, State.DESTROYED, seen="in_play", reason="Sunrise")
        announce(game.storyteller, ada)
        assert Bond.objects.get().steps == 0
    assert fresh(cy).kind == "mortal"
    reverse(game.storyteller, game.last_entry(), reason="Slip")
    assert (fresh(cy).kind, Bond.objects.get().steps, game.differences()) == ("ghoul", 1, [])


def test_a_night_makes_as_many_queries_for_many_lapsing_ghouls_as_for_one(db):
    def queries(count):
        game = Game(f"cast-{count}")
        with open_entry(game.storyteller, "test", "Made a crowd") as entry:
            for n in range(count):
                pair = game.character(f"V{n}"), game.character(f"G{n}", kind="ghoul")
                entry.create(Ghoul(domitor=pair[0], sheet=pair[1], due=date(1994, 3, 1)))
        with CaptureQueriesContext(connection) as made:
            game.turn()
        return len(made)

    assert queries(1) == queries(8)
