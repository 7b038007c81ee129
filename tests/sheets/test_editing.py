"""Making and editing characters through the real form."""

from decimal import Decimal

import pytest

from chronicle.models import Role
from sheets.characters.reading import traits_of
from sheets.models import Character, State
from sheets.states import services as states
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post

AUSPEX, HERD = ("disciplines", "Auspex"), ("backgrounds", "Herd")


class Editor:
    """A storyteller with a sheet's form open."""

    def __init__(self, game, character=None, member=None):
        self.client = game.client(member or game.storyteller)
        where = ("edit_character", character.pk) if character else ("new_character",)
        self.url = game.url(*where)
        self.form = form_on(self.client.get(self.url)) | {"reason": "As agreed"}

    def rate(self, key, rating):
        group, name = key
        names, ratings = self.form[f"{group}-name"], self.form[f"{group}-rating"]
        if name in names:
            ratings[names.index(name)] = rating
        else:
            names.append(name)
            ratings.append(rating)
        return self

    def save(self, **typed):
        page = self.client.post(self.url, self.form | typed, follow=True)
        self.form = form_on(page)
        return words(page)


def test_a_new_character_starts_full_with_her_opening_balances(either):
    editor = Editor(either).rate(AUSPEX, 2).rate(("backgrounds", "Resources"), 3)
    editor.rate(("willpower", "Willpower"), 4)
    page = editor.save(
        name="Ada", player_id="player", clan="toreador", generation=11, xp="2.5", purse="$1,200.50"
    )
    ada = Character.objects.get()
    assert "Ada is in play." in page
    assert (ada.player, ada.clan, ada.blood, ada.willpower) == (either.player, "Toreador", 12, 4)
    assert (ada.xp_earned, ada.xp_unspent, ada.purse) == (Decimal("2.5"), Decimal("2.5"), 1200_50)
    assert traits_of(ada)[AUSPEX] == 2
    assert [(line.name, line.monthly) for line in ada.upkeep.all()] == [("Lifestyle", 1800_00)]
    entry = either.last_entry()
    assert (entry.reason, entry.override, entry.own_character) == ("As agreed", False, False)
    assert not either.differences()


def test_a_mortal_has_no_generation(either):
    Editor(either).save(name="Otto", kind="mortal")
    assert Character.objects.get().generation is None


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"reason": " "}, "Reason: This field is required."),
        ({"name": "ADA"}, "Another character is already called ADA."),
        ({"player_id": "Nobody"}, "No member has that name."),
        ({"generation": ""}, "A vampire needs a generation."),
    ],
)
def test_a_refused_character_keeps_her_traits_on_the_form(game, typed, answer):
    game.character("Ada")
    editor = Editor(game).rate(AUSPEX, 2)
    assert answer in editor.save(**{"name": "Bea", **typed})
    assert (editor.form["disciplines-name"], editor.form["disciplines-rating"]) == (
        ["Auspex"],
        ["2"],
    )
    assert Character.objects.count() == 1


@pytest.mark.parametrize("rating", ["-1", "31", "2.5", "NaN", "²", "9" * 30, "1\0"])
def test_a_rating_that_is_no_small_whole_number_is_refused(game, rating):
    page = Editor(game).rate(AUSPEX, rating).save(name="Ada", override="on")
    assert "Auspex needs a whole number from 0 to 30." in page
    assert not Character.objects.exists()


def test_an_edit_journals_only_what_changed_and_tells_her_player(either):
    ada = either.character(traits={"Auspex": 1}, xp=10)
    Editor(either, ada).rate(AUSPEX, 2).save(sire="Lucan", xp_price="5")
    lines = either.last_entry().lines
    assert set(lines.values_list("field", flat=True)) == {"rating", "sire", "xp_unspent"}
    assert lines.values_list("before", "after").get(field="rating") == (1, 2)
    assert (fresh(ada).xp_earned, fresh(ada).xp_unspent) == (10, 5)
    assert either.player.notices.get().text == "Storyteller edited Ada: As agreed"
    assert not either.differences()


def test_a_form_sent_back_untouched_changes_nothing(either):
    ada = either.character(traits={"Auspex": 1}, clan="Brujah")
    assert "Nothing on the sheet was changed." in Editor(either, ada).save()


def test_an_edit_she_cannot_pay_for_is_refused_whole(either):
    ada = either.character(xp=3)
    page = Editor(either, ada).rate(AUSPEX, 1).save(xp_price="10")
    assert "This change costs 10 XP; Ada has 3." in page
    assert AUSPEX not in traits_of(ada)


def test_passing_a_limit_takes_an_override_and_is_marked(either):
    ada = either.character()
    editor = Editor(either, ada).rate(AUSPEX, 6)
    assert "Auspex 6 is over the limit of 5." in editor.save()
    assert AUSPEX not in traits_of(ada)
    editor.save(override="on")
    assert traits_of(ada)[AUSPEX] == 6
    audit = words(either.client(either.auditor).get(either.url("entry", either.last_entry().pk)))
    assert "Override" in audit and "Auspex 6 is over the limit of 5." in audit


def test_ticking_override_marks_nothing_when_no_rule_is_broken(either):
    Editor(either, either.character()).rate(AUSPEX, 5).save(override="on")
    assert (either.last_entry().action, either.last_entry().override) == ("sheet.edit", False)


def test_a_trait_the_rulebook_does_not_know_is_added_by_name_and_leaves_at_zero(either):
    ada, key = either.character(), ("disciplines", "Melpominee")
    assert "Melpominee" in Editor(either, ada).rate(key, 2).save()
    assert "Melpominee" not in Editor(either, ada).rate(key, 0).save()
    assert not either.differences()


def test_a_known_trait_is_spelt_the_rulebooks_way_and_listed_once(either):
    ada = either.character()
    Editor(either, ada).rate(("disciplines", " auspex "), 1).save()
    assert traits_of(ada)[AUSPEX] == 1
    assert "listed twice" in Editor(either, ada).rate(("disciplines", "AUSPEX"), 2).save()


def test_a_live_adjective_named_twice_counts_twice(live_game):
    editor = Editor(live_game).rate(("social", "Witty"), 1).rate(("social", "witty"), 1)
    assert "Witty ×2" in editor.save(name="Ada")


def test_lowering_a_maximum_brings_her_points_down_with_it(either):
    ada = either.character(generation=10)
    Editor(either, ada).rate(("willpower", "Willpower"), 3).save(generation=13)
    assert (fresh(ada).blood, fresh(ada).willpower) == (10, 3)


def test_two_staff_editing_different_things_both_have_their_way(either):
    ada = either.character()
    mine, hers = Editor(either, ada), Editor(either, ada, either.member("two", Role.STORYTELLER))
    hers.rate(HERD, 2).save(sire="Lucan")
    post(either.client(either.player), either.url("tap", ada.pk), {"tap": "blood-"})
    mine.rate(AUSPEX, 1).save(concept="Drifter")
    assert (fresh(ada).sire, fresh(ada).concept, fresh(ada).blood) == ("Lucan", "Drifter", 9)
    assert (traits_of(ada)[HERD], traits_of(ada)[AUSPEX]) == (2, 1)


def test_the_second_to_edit_one_value_is_told_and_may_then_insist(either):
    ada = either.character()
    mine, hers = Editor(either, ada), Editor(either, ada, either.member("two", Role.STORYTELLER))
    hers.rate(AUSPEX, 2).rate(HERD, 1).save(sire="Lucan")
    assert "someone changed Sire to Lucan and Auspex to 2" in mine.rate(AUSPEX, 3).save(sire="Mab")
    assert (fresh(ada).sire, traits_of(ada)[AUSPEX]) == ("Lucan", 2)
    mine.save()
    assert (fresh(ada).sire, traits_of(ada)[AUSPEX], traits_of(ada)[HERD]) == ("Mab", 3, 1)


def test_two_staff_entering_the_same_purchase_charge_her_once(either):
    ada = either.character(xp=20)
    mine, hers = Editor(either, ada), Editor(either, ada, either.member("two", Role.STORYTELLER))
    hers.rate(AUSPEX, 1).save(xp_price="10")
    assert "someone changed Auspex to 1" in mine.rate(AUSPEX, 1).save(xp_price="10")
    assert fresh(ada).xp_unspent == 10


@pytest.mark.parametrize("typed", [{"concept": "Drifter"}, {"player_id": "Player"}])
def test_a_storyteller_editing_or_handing_over_her_own_character_is_flagged(game, typed):
    ada = game.character(player=game.storyteller)
    assert game.last_entry().own_character
    Editor(game, ada).save(**typed)
    assert (game.last_entry().action, game.last_entry().own_character) == ("sheet.edit", True)


def set_state(game, character, state):
    url = game.url("character_state", character.pk)
    return words(fill(game.client(game.storyteller), url, state=state, reason="The story"))


def test_an_unhurt_sleeper_rises_as_she_lay_down(either):
    ada = either.character()
    set_state(either, ada, "torpor")
    set_state(either, ada, "in_play")
    ada = fresh(ada)
    assert (ada.state, ada.blood) == (State.IN_PLAY, 10)
    assert ada.wounds.total == 0
    assert not either.differences()


def test_only_a_vampire_falls_into_torpor(game):
    assert "Only a vampire" in set_state(game, game.character(kind="ghoul"), "torpor")


def test_bringing_back_the_destroyed_is_an_override(game):
    ada = game.character()
    states.set_state(game.storyteller, ada, State.DESTROYED, seen=ada.state, reason="The fire")
    assert not game.last_entry().override
    set_state(game, ada, "in_play")
    assert game.last_entry().override


def test_a_stale_change_of_state_is_refused(game):
    ada, client = game.character(), game.client(game.storyteller)
    url = game.url("character_state", ada.pk)
    old = form_on(client.get(url)) | {"state": "away", "reason": "Holiday"}
    set_state(game, ada, "torpor")
    assert "has been marked in torpor since" in words(client.post(url, old))
    assert fresh(ada).state == State.TORPOR
