from dataclasses import asdict
from datetime import timedelta
from decimal import Decimal

import pytest

from chronicle import clock
from chronicle.journal.reading import lines_for
from chronicle.journal.reversal import obstacle, reverse
from chronicle.journal.writing import open_entry
from chronicle.members.services import remove
from chronicle.models import Entry, Notice, Role
from chronicle.periods.reading import latest
from chronicle.refusal import Refusal
from desk.checks.finding import Concern
from desk.checks.looking import audited, worth_a_look
from downtime.effects import preview, services
from downtime.effects.models import Effect
from downtime.effects.reading import released_for
from downtime.effects.releasing import release_of, take_back
from downtime.filed import extensions
from downtime.filed import services as filed
from downtime.filed.models import Filing
from downtime.periods.release import prospect
from salon.rumours.rules import Aim
from salon.status.models import Act
from sheets.blood.ghouls import make_ghoul
from sheets.experience.services import award_xp, spend_xp
from sheets.items.reading import items_of
from sheets.models import Trait
from sheets.purse.services import spend
from tests.downtime.effects.steps import (
    answered,
    attach,
    cap_at,
    forecast,
    influence,
    notices,
    release,
    xp,
)
from tests.downtime.steps import told
from tests.salon.actions.steps import files, has_banked, holder, level
from tests.salon.rumours.steps import heard
from tests.support.filling import fill, words
from tests.support.game import fresh
from tests.support.periods import closed


def one_of_each(game):
    ada = game.character(purse=50_00, acknowledged=True, traits={"Status": 1})
    bea = game.character("Bea", player=game.member("other"), traits={"Status": 3})
    ghoul = make_ghoul(game.player, ada, "Tom", scene="A bar")
    game.turn()
    filing = answered(game, ada)
    xp(game, filing, 2)
    attach(game, filing, "money", cents=30_00)
    attach(game, filing, "money", cents=-5_00)
    attach(game, filing, "background", heading="backgrounds", name="Contacts")
    influence(game, filing, "Police")
    attach(game, filing, "status", text="For the ball", granted_by=bea)
    attach(game, filing, "item", name="A brass key", secret="It is a copy")
    attach(game, filing, "rumour", text="Ada pries", aimed=asdict(Aim(characters=(bea.pk,))))
    attach(game, filing, "hold", ghoul=ghoul)
    return fresh(ada), bea, filing, ghoul


def concerns(game):
    items = worth_a_look(game.auditor, audited(game.auditor))
    return {each.entry_id: each.concerns for each in items}


def test_a_release_applies_every_sort_of_effect(game):
    was, bea, filing, ghoul = one_of_each(game)
    release(game)
    ada = fresh(was)
    assert (ada.xp_unspent, ada.purse - was.purse, ada.blood - was.blood) == (2, 25_00, -1)
    earned = Trait.objects.filter(character=ada, earned=1).values_list("name", flat=True)
    assert sorted(earned) == ["Contacts", "Police", "Status"]
    assert Act.objects.filter(character=ada, by=bea, why="For the ball").exists()
    assert [item.name for item in items_of(ada)] == ["A brass key"]
    assert (heard(bea), heard(ada)) == (["Ada pries"], [])
    assert fresh(ghoul).due == ghoul.due + timedelta(days=1)
    assert released_for([filing])[filing.pk] == [
        "2 XP",
        "$30.00 into the purse",
        "$5.00 from the purse",
        "An earned dot of Contacts",
        "An earned dot of Police",
        "An earned dot of Status",
        "Item: A brass key",
        "Hold on Tom renewed",
    ]
    assert not game.differences()


def test_each_player_gets_one_notice_and_learns_nothing_of_anothers_answer(game):
    _, bea, _, _ = one_of_each(game)
    closed(game, latest(game.chronicle))
    Notice.objects.all().delete()
    before = game.last_entry().pk
    release(game)
    (hers,), (beas,) = notices(game.player), notices(bea.player)
    assert hers.startswith("June has been released.") and hers.endswith("Ada has 1 answer.")
    assert beas == "June has been released. A rumour has reached Bea."
    seen = lines_for(bea.player, [bea.pk]).filter(entry_id__gt=before)
    assert set(seen.values_list("entry__title", "entry__reason")) == {
        ("Released downtime: June", ""),
        ("A rumour went round", ""),
    }


def test_an_effects_entry_names_its_action_and_whoever_attached_it(game):
    colleague = game.member("second", Role.STORYTELLER)
    filing = answered(game, game.character(player=game.storyteller))
    effect = attach(game, filing, "background", heading="backgrounds", name="Herd", by=colleague)
    period = release(game)
    entry = fresh(effect).entry
    assert (entry.actor, entry.own_character) == (colleague, False)
    assert entry.reason == f"In answer to her action {filing.pk} (investigate) in June."
    assert entry.relies_on.get().basis == release_of(period)


def test_the_releaser_stands_in_for_a_storyteller_who_has_left(game):
    colleague = game.member("second", Role.STORYTELLER)
    effect = xp(game, answered(game, game.character()), 1, by=colleague)
    remove(game.storyteller, colleague, reason="Moved away")
    release(game)
    entry = fresh(effect).entry
    assert (entry.actor, entry.detail["attached_by"]) == (game.storyteller, colleague.pk)


def test_the_auditor_sees_a_duplicate_an_overridden_cap_and_an_own_character(game):
    cap_at(game, 3)
    ada, own = game.character(), game.character("Bea", player=game.storyteller)
    award_xp(game.storyteller, [ada], Decimal(2), category="Downtime", reason="By hand")
    twice = xp(game, answered(game, ada), 2, override="She earned it")
    hers = xp(game, answered(game, own), 1)
    release(game)
    found = concerns(game)
    assert found[fresh(twice).entry_id] == {Concern.DUPLICATE, Concern.CAP, Concern.OVERRIDE}
    assert found[fresh(hers).entry_id] == {Concern.OWN}


def test_released_xp_is_on_her_statement_and_counts_toward_the_cap(game):
    cap_at(game, 3)
    ada = game.character()
    filing = answered(game, ada)
    xp(game, filing, 2)
    release(game)
    statement = words(game.client(game.player).get(game.url("xp_statement", ada.pk)))
    assert f"In answer to her action {filing.pk}" in statement
    with pytest.raises(Refusal, match="Ada has room for 1"):
        award_xp(game.storyteller, [ada], Decimal(2), category="Story", reason="More")


def test_a_failure_in_the_last_effect_releases_nothing(game):
    ada, _, filing, _ = one_of_each(game)
    last = attach(game, filing, "money", cents=-(ada.purse + 25_00))
    spend(game.player, ada, 1)
    period = closed(game, latest(game.chronicle))
    before = Entry.objects.count(), Notice.objects.count()
    assert [pk for pk, _ in forecast(game)] == [last.pk]
    with pytest.raises(Refusal, match=r"Nothing was released.*Ada's action.*overdrawn"):
        release(game)
    assert (Entry.objects.count(), Notice.objects.count()) == before
    assert (fresh(period).stage, fresh(ada).xp_earned) == ("closed", 0)
    assert not Effect.objects.filter(entry__isnull=False) and not game.differences()


def test_two_awards_that_no_longer_fit_together_block_until_one_is_overridden(game):
    ada = game.character()
    _, second = (xp(game, answered(game, ada), 2) for _ in range(2))
    cap_at(game, 3)
    period, client = closed(game, latest(game.chronicle)), game.client(game.storyteller)
    page = client.get(game.url("release_period", period.pk))
    assert "1 effect cannot apply" in words(page) and "Release it" not in words(page)
    assert game.url("answer_action", second.filing_id) in page.text
    assert "Ready for release" in words(
        fill(client, game.url("override_effect", second.pk), reason="Promised")
    )
    release(game)
    assert fresh(ada).xp_earned == 4 and fresh(second).entry.override


def test_influence_actions_take_the_last_seat_first(game):
    ada, bea = (holder(game, name, Police=4) for name in ("Ada", "Bea"))
    effect = influence(game, answered(game, ada), "Police")
    has_banked(game, bea, "Police", 99)
    files(game, bea, "Police", "grow", 1)
    closed(game, latest(game.chronicle))
    ((failing, why),) = forecast(game)
    assert failing == effect.pk and "Police 5" in why
    assert level(bea, "Police") == (4, 0)
    with pytest.raises(Refusal, match="Police 5"):
        release(game)
    services.remove(game.storyteller, effect)
    release(game)
    assert (level(ada, "Police"), level(bea, "Police")) == ((4, 0), (4, 1))


def test_an_override_does_not_cover_a_rule_broken_since(live_game):
    game = live_game
    giver = game.character("Bea", acknowledged=True, traits={("status", "Feared"): 3})
    filing = answered(game, game.character())
    effect = attach(
        game, filing, "status", name="Admired", text="Why", granted_by=giver, override="Early"
    )
    assert forecast(game) == []
    Trait.objects.filter(character=giver, group="status").update(rating=0)
    assert [(pk, "act of the court" in why) for pk, why in forecast(game)] == [(effect.pk, True)]


def test_unanswered_actions_are_passed_over_only_on_purpose_and_give_nothing(game):
    ada = game.character()
    xp(game, answered(game, ada, "A draft", ready=False), 2)
    with pytest.raises(Refusal, match="1 filed action has no answer"):
        release(game)
    release(game, unanswered=True)
    assert fresh(ada).xp_earned == 0
    assert notices(game.player)[-1].endswith("1 action went unanswered.")


def test_a_withdrawn_action_gives_nothing(game):
    ada = game.character()
    filing = answered(game, ada)
    xp(game, filing, 2)
    filed.withdraw(game.player, filing)
    release(game)
    assert fresh(ada).xp_earned == 0


def test_a_running_extension_holds_the_release(game):
    ada = game.character()
    period = answered(game, ada).period
    extensions.extend(game.storyteller, ada, period, until=clock.now() + timedelta(days=9))
    with pytest.raises(Refusal, match="Ada has an extension until"):
        release(game, unanswered=True)


@pytest.mark.parametrize("change", ["answer", "effect", "override", "hearer"])
def test_the_seal_covers_answers_effects_and_hearers(game, change):
    filing = answered(game, game.character())
    attach(game, filing, "rumour", text="Dry", aimed={"everyone": True})
    seal = prospect(fresh(closed(game, filing.period))).seal
    {
        "answer": lambda: Filing.objects.update(answer="It goes badly."),
        "effect": lambda: xp(game, filing, 1),
        "override": lambda: Effect.objects.update(departures=["A rule"]),
        "hearer": lambda: game.character("Bea"),
    }[change]()
    with pytest.raises(Refusal, match="has changed"):
        release(game, seal=seal)
    assert release(game, seal=prospect(latest(game.chronicle)).seal).stage == "released"


@pytest.mark.parametrize("odd_one_is_ready", [True, False])
def test_the_preview_lists_by_name_whether_few_are_answered_or_most(
    game, monkeypatch, odd_one_is_ready
):
    monkeypatch.setattr(preview, "ON_A_PAGE", 6)
    names = [f"{letter}ee" for letter in "KJIHGFEDCBA"]
    for name in names:
        filing = answered(game, game.character(name), ready=(name == "Fee") == odd_one_is_ready)
    client, url = game.client(game.storyteller), game.url("release_period", filing.period_id)
    first, second = (client.get(f"{url}?page={number}").context for number in (1, 2))
    ready = [row.character__name for shown in (first, second) for row, *_ in shown["page"]]
    waiting = [row.character__name for row, _ in first["unanswered"]]
    most = sorted(set(names) - {"Fee"})
    assert (ready, waiting) == ((["Fee"], most) if odd_one_is_ready else (most, ["Fee"]))


def test_one_wrong_effect_is_reversed_alone_and_a_second_release_leaves_it_out(game):
    ada = game.character()
    filing = answered(game, ada)
    wrong, _ = xp(game, filing, 20), xp(game, filing, 2)
    period = release(game)
    reverse(game.storyteller, fresh(wrong).entry, reason="A slip")
    assert fresh(ada).xp_earned == 2 and released_for([filing]) == {filing.pk: ["2 XP"]}
    take_back(game.storyteller, period, reason="Too soon")
    release(game)
    assert fresh(ada).xp_earned == 2 and not game.differences()


def test_taking_a_release_back_holds_everything_again(game):
    was, bea, filing, ghoul = one_of_each(game)
    period = release(game)
    assert "relies on this" in obstacle(game.storyteller, release_of(period))
    take_back(game.storyteller, period, reason="Too soon")
    ada = fresh(was)
    assert (ada.xp_earned, ada.purse, ada.blood) == (0, was.purse, was.blood)
    assert (heard(bea), list(items_of(ada)), fresh(ghoul).due) == ([], [], ghoul.due)
    assert fresh(period).stage == "closed" and released_for([filing]) == {}
    assert forecast(game) == []
    release(game)
    assert fresh(ada).xp_earned == 2 and not game.differences()


def test_a_player_is_told_once_that_a_release_was_taken_back(game):
    one_of_each(game)
    period = release(game)
    Notice.objects.all().delete()
    take_back(game.storyteller, period, reason="Too soon")
    assert told(game.player) == [f"The release of {period} has been taken back: Too soon"]


def test_a_release_stays_whole_if_one_effect_cannot_be_taken_back(game):
    ada = game.character()
    filing = answered(game, ada)
    xp(game, filing, 2)
    attach(game, filing, "money", cents=10_00)
    period = release(game)
    with open_entry(game.storyteller, "xp.purchase", "Bought something") as entry:
        spend_xp(entry, entry.load(ada), 1, "It costs 1 XP")
    with pytest.raises(Refusal, match=r"Nothing was taken back. “2 XP”, on Ada's.*what used it"):
        take_back(game.storyteller, period, reason="Too soon")
    assert (fresh(period).stage, fresh(ada).purse) == ("released", 10_00)
