from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chronicle import clock
from chronicle.journal.writing import open_entry
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from karma.cards.models import Use
from karma.cards.reading import useless
from karma.cards.rules.deck import DECK
from karma.cards.services import apply_card, refund_card
from karma.cards.using import give_word, take_back_word
from karma.chapters.services import end_chapter
from sheets.characters.reading import traits_of
from sheets.experience.holding import xp_held
from sheets.models import State, Trait
from sheets.purchases.earning import earn
from sheets.purchases.services import ask
from sheets.rolls.casting import Hand
from sheets.rolls.rules import Ask
from sheets.rolls.services import make_roll
from sheets.spent.services import set_spent
from sheets.states.services import set_state
from tests.karma.cards.steps import flagged, house_rule, tokens, undo, wins, with_cards
from tests.support.game import fresh, post

STEALTH, ALLIES = ("skills", "Stealth"), ("backgrounds", "Allies")


@pytest.fixture
def game(db):
    return with_cards("table")


@pytest.fixture
def ada(game):
    return game.character(
        xp=20, traits={"Stealth": 4, "Allies": 3, "Strength": 5, "Intelligence": 1}
    )


def sneaks(game, ada):
    make_roll(game.player, ada, Ask("Dexterity", "Stealth"), Hand())
    return game.last_entry()


def retires(game, ada):
    set_state(game.storyteller, ada, State.RETIRED, seen=State.IN_PLAY, reason="She left town")


def test_a_roll_shows_that_she_used_a_skill_and_cannot_be_reversed_from_under_the_card(game, ada):
    assert "only her word" in flagged(game, ada, "Eight of Swords")
    roll, prize = sneaks(game, ada), wins(game, ada, "Eight of Swords")
    assert not flagged(game, ada, "Eight of Swords")

    apply_card(game.player, prize, ["Stealth"])

    assert fresh(prize).outcome == "Stealth 4 → 5, used this chapter by a roll"
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, roll)


def test_a_reversed_roll_and_those_outside_the_chapter_do_not_count(game, ada, monkeypatch):
    undo(game, sneaks(game, ada))
    end_chapter(game.storyteller, game.chapter)
    now = clock.now()
    for hours in (-1, 1):
        monkeypatch.setattr(clock, "now", lambda hours=hours: now + timedelta(hours=hours))
        sneaks(game, ada)

    assert "only her word" in flagged(game, ada, "Eight of Swords")


def test_a_round_counts_as_a_roll(game, ada):
    game.roll(ada, game.town()[0], [7, 7, 7])
    prize = wins(game, ada, "Eight of Cups")

    apply_card(game.player, prize, ["Empathy"])

    assert fresh(prize).outcome == "Empathy 0 → 1, used this chapter by a round"


def test_in_live_play_a_spent_ability_counts_and_so_does_one_rolled_under_another_name(db):
    game = with_cards("live")
    ada = game.character(traits={"Law": 1, "Security": 1, "Quick": 3})
    with open_entry(game.narrator, "combat.retest", "A retest") as entry:
        set_spent(entry, ada, {("abilities", "Law"): 1})
    make_roll(game.player, ada, Ask("Dexterity", "Larceny"), Hand())

    for card, name, source in (("Pentacles", "Law", "challenge"), ("Swords", "Security", "roll")):
        prize = wins(game, ada, f"Eight of {card}")
        apply_card(game.player, prize, [name])
        assert fresh(prize).outcome == f"{name} 1 → 2, used this chapter by a {source}"


def test_her_word_can_be_given_while_applying_and_then_stands(game, ada):
    prize = wins(game, ada, "The High Priestess")
    with pytest.raises(Refusal, match="No roll shows that she used Necromancy"):
        apply_card(game.player, prize, ["Necromancy"])

    apply_card(game.player, prize, ["Necromancy"], word=True, note="From the tome")

    assert fresh(prize).outcome == "Necromancy 0 → 1, used this chapter by her word"
    assert "From the tome" in game.client(game.auditor).get(game.url("karma_used", ada.pk)).text
    with pytest.raises(Refusal, match="A card went to Necromancy"):
        take_back_word(game.player, Use.objects.get())
    undo(game)
    assert not Use.objects.get().given
    assert not game.differences()


def test_her_word_is_taken_back_and_given_again_on_its_page(game, ada):
    client, url = game.client(game.player), game.url("karma_used", ada.pk)
    post(client, url, {"used": "skills/Stealth"})
    assert not flagged(game, ada, "Eight of Swords")

    post(client, url, {"take_back": Use.objects.get().pk})
    assert "only her word" in flagged(game, ada, "Eight of Swords")

    post(client, url, {"used": "skills/Stealth", "note": "The roof"})
    assert (Use.objects.get().given, Use.objects.get().note) == (True, "The roof")
    assert not game.differences()


def test_only_her_player_or_a_storyteller_speaks_or_applies_for_her(game, ada):
    prize = wins(game, ada, "Justice")
    for member in (game.narrator, game.auditor, game.member("other")):
        with pytest.raises(Refusal, match="not yours"):
            apply_card(member, prize)
        with pytest.raises(Refusal, match="not yours"):
            give_word(member, game.chapter, ada, [STEALTH])

    apply_card(game.storyteller, prize)

    assert traits_of(ada)["mental", "Intelligence"] == 2


def test_a_background_card_is_free_closes_her_request_and_leaves_no_dot_past_the_limit(game, ada):
    earn(game.storyteller, ada, ALLIES, reason="A favour")
    ask(game.player, ada, ALLIES)

    apply_card(game.player, wins(game, ada, "Eight of Wands"), ["Allies"])

    row = Trait.objects.get(character=ada, name="Allies")
    assert (row.rating, row.earned, xp_held(ada), fresh(ada).xp_unspent) == (5, 0, 0, 20)
    undo(game)
    assert (fresh(row).rating, fresh(row).earned, xp_held(ada)) == (3, 1, 9)
    assert not game.differences()


def test_a_dot_that_she_earned_in_the_story_stays_hers_while_there_is_room(game, ada):
    earn(game.storyteller, ada, ("backgrounds", "Fame"), reason="The papers")

    apply_card(game.player, wins(game, ada, "Three of Wands"), ["Fame"])

    row = Trait.objects.get(character=ada, name="Fame")
    assert (row.rating, row.earned) == (2, 1)


def test_a_card_waits_until_applied_and_again_once_that_is_reversed(game, ada):
    def waits():
        return "Ada has Justice to apply" in [each.what for each in waiting_for(game.player)]

    prize = wins(game, ada, "Justice", 2)
    sale = game.last_entry()
    assert waits()
    apply_card(game.player, prize)
    assert not waits()
    with pytest.raises(Refusal, match="relies on this"):
        undo(game, sale)

    undo(game)
    assert waits()
    undo(game, sale)

    assert (waits(), tokens(game.player)) == (False, 2)
    with pytest.raises(Refusal, match="was reversed"):
        apply_card(game.player, prize)
    assert not game.differences()


def test_a_preview_that_her_sheet_has_overtaken_is_refused(game, ada):
    apply_card(game.player, wins(game, ada, "Justice"))

    with pytest.raises(Refusal, match="now Intelligence 2 → 3"):
        apply_card(game.player, wins(game, ada, "The Star"), ["Intelligence"], seen="1 → 2")


def test_only_a_storyteller_overrides_a_limit_and_she_gives_a_reason(game, ada):
    prize = wins(game, ada, "Strength")
    url = f"{game.url('prize', prize.pk)}?override=1&preview=1&pick1=Strength"
    sent = {"seen": "Strength 5 → 6", "reason": "The elder's blood"}
    assert "over the limit of 5" in post(game.client(game.player), url, sent).text
    with pytest.raises(Refusal, match="unless a storyteller overrides"):
        apply_card(game.player, prize, ["Strength"], override=True, reason="Please")
    with pytest.raises(Refusal, match="needs a reason"):
        apply_card(game.storyteller, prize, ["Strength"], override=True)

    post(game.client(game.storyteller), url, sent)

    assert traits_of(ada)["physical", "Strength"] == 6
    assert game.last_entry().override


def test_no_override_gives_an_elder_level(game):
    old = game.character("Old", traits={"Auspex": 5})
    prize = wins(game, old, "The World")

    with pytest.raises(Refusal, match="Elder"):
        apply_card(game.storyteller, prize, ["Auspex"], override=True, reason="Why not")


def test_a_storyteller_with_a_colleague_cannot_override_or_refund_her_own(game):
    game.member("colleague", Role.STORYTELLER)
    hers = game.character("Hers", player=game.storyteller, traits={"Strength": 5})
    prize = wins(game, hers, "Strength")

    with pytest.raises(Refusal, match="your own character"):
        apply_card(game.storyteller, prize, ["Strength"], override=True, reason="Mine")
    with pytest.raises(Refusal, match="your own character"):
        refund_card(game.storyteller, prize, reason="Mine")


def test_a_refund_goes_once_to_the_player_who_paid(game, ada):
    prize, heir = wins(game, ada, "Strength", 3), game.member("heir")
    with open_entry(game.storyteller, "sheet.edit", "Handed over") as entry:
        entry.set(entry.load(ada), "player_id", heir.pk)

    refund_card(game.storyteller, prize, reason="She is at her limit")

    assert (tokens(game.player), tokens(heir)) == (3, 0)
    with pytest.raises(Refusal, match="already refunded"):
        refund_card(game.storyteller, prize, reason="Again")
    assert not game.differences()


@pytest.mark.parametrize("refunds, stage, left", [(True, "refunded", 2), (False, "lapsed", 0)])
def test_leaving_play_settles_a_card_that_waits(game, ada, refunds, stage, left):
    if not refunds:
        house_rule(game, ("cards", "refund_on_leaving"), False)
    prize = wins(game, ada, "Justice", 2)

    retires(game, ada)
    assert (fresh(prize).stage, tokens(game.player)) == (stage, left)

    undo(game)
    assert (fresh(prize).stage, tokens(game.player)) == ("won", 0)


def test_a_card_taken_off_one_who_has_left_play_does_not_wait_again(game, ada):
    prize = wins(game, ada, "Justice")
    apply_card(game.player, prize)
    applied = game.last_entry()
    retires(game, ada)

    undo(game, applied)

    assert (fresh(prize).stage, tokens(game.player)) == ("refunded", 1)
    assert not game.differences()


def test_flagging_takes_as_many_queries_for_several_bidders_as_for_one(game, ada):
    def queries(characters):
        with CaptureQueriesContext(connection) as made:
            useless(chapter, characters, DECK.values())
        return len(made)

    chapter, others = fresh(game.chapter), [game.character(n, traits={"Stealth": 1}) for n in "BC"]
    for each in (ada, *others):
        sneaks(game, each)
    assert chapter.chronicle

    assert queries([ada]) == queries([ada, *others])


def test_what_she_types_stays_text_and_outlives_a_refusal(db):
    game = with_cards("karmic")
    ada, client = game.character(), game.client(game.player)
    url = f"{game.url('prize', wins(game, ada, 'Two of Wands').pk)}?preview=1&name1=<b>Opera"

    refused = client.get(f"{url}&name2=Status").text
    assert "No card gives Status" in refused and 'value="&lt;b&gt;Opera"' in refused

    sent = {"seen": "<b>Opera 0 → 1; Sewers 0 → 1"}
    page = post(client, f"{url}&name2=Sewers", sent).url
    assert "<b>Opera" not in client.get(page).text
    assert traits_of(ada)["backgrounds", "<b>Opera"] == 1
