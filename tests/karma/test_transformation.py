import pytest

from chronicle.house_rules.outline import ABSENT
from chronicle.house_rules.services import BadValue, change_rule
from chronicle.journal.reading import lines_for
from chronicle.journal.reversal import reverse
from chronicle.models import Member, Notice
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from karma.chapters.services import begin_chapter
from karma.transformation.reading import steps_of
from karma.transformation.rules import CHOICES, MASTER_PASSION, POWER, TYPE
from karma.transformation.services import abandon, choose, replan, reveal, transform
from sheets.characters.reading import traits_of
from sheets.models import Creature, State
from sheets.states.services import set_state
from sheets.tokens.reading import tokens_held
from tests.support.game import fresh, post
from tests.support.karma import with_lore

PICKS = {"Basic": ["Ember Touch", "Sure Footing"], "Advanced": ["Second Face"]}
DROWNED = ["Long Breath", "Night Eyes", "Iron Grip", "Call the Fog", "Read the Tide", "Cold Room"]


@pytest.fixture
def game(karmic_game):
    yield with_lore(karmic_game)
    assert not karmic_game.differences()


@pytest.fixture
def ada(game):
    return game.character(kind=Creature.MORTAL)


def begin(game, her, **how):
    how = {"at_once": False, "reason": "Went under the ice"} | how
    return transform(game.storyteller, her, "Drowned", "Hunger", **how)


def step(game, change, *parts):
    reveal(game.storyteller, change, parts or fresh(change).progress.hidden, reason="A dream")
    return game.last_entry()


def held(her, group):
    return {name for key, name in traits_of(her) if key == group}


def rule(game, *path, to):
    change_rule(game.storyteller, ("supernatural", *path), to, reason="A house rule")
    game.storyteller = Member.objects.get(pk=game.storyteller.pk)


def to_choose(member):
    return [each for each in waiting_for(fresh(member)) if "to choose" in each.what]


def test_a_luminary_gains_potency_1_reserve_13_8_basic_and_3_advanced_at_no_cost(game, ada):
    begin_chapter(game.storyteller)
    change = begin(game, ada, at_once=True)
    choose(game.player, change, PICKS)
    ada = fresh(ada)
    assert (ada.kind, ada.clan, ada.blood) == ("vampire", "Drowned", 13)
    assert traits_of(ada)["potency", "Potency"] == 1
    assert held(ada, "basic") == {*DROWNED, "Ember Touch", "Sure Footing"}
    assert held(ada, "advanced") == {"Squall", "Hide Like Bark", "Second Face"}
    assert held(ada, "passion") == {"Hunger"}
    assert tokens_held([game.player.pk]) == {game.player.pk: 2}
    assert fresh(change).course == "complete"


def test_her_player_is_asked_to_choose_until_she_has(game, ada):
    change = begin(game, ada, at_once=True)
    url = game.url("choose_disciplines", change.pk)
    assert [each.url for each in to_choose(game.player)] == [url]
    assert "Disciplines to choose" in Notice.objects.filter(member=game.player).last().text
    assert not to_choose(game.storyteller)
    post(game.client(game.player), url, {key.lower(): names for key, names in PICKS.items()})
    assert not to_choose(game.player)
    assert "Ada chose Ember Touch" in Notice.objects.filter(member=game.storyteller).last().text


def test_storytellers_are_asked_for_a_character_of_their_own(game):
    begin(game, game.character(kind=Creature.MORTAL, player=None), at_once=True)
    assert len(to_choose(game.storyteller)) == 1


@pytest.mark.parametrize(
    ("picks", "refusal"),
    [
        ({"Basic": ["Ember Touch"]}, "Choose 2 Basic Disciplines, not 1"),
        ({"Basic": ["Ember Touch", "Ember Touch"]}, "not 1"),
        ({"Basic": ["Ember Touch", "Night Eyes"]}, "Night Eyes is not among"),
        ({"Advanced": ["Refuse the Grave"]}, "not among the Advanced"),
    ],
)
def test_only_legal_choices_are_taken(game, ada, picks, refusal):
    with pytest.raises(Refusal, match=refusal):
        choose(game.player, begin(game, ada, at_once=True), PICKS | picks)


def test_only_a_storyteller_transforms_and_only_a_luminary_once(game, ada):
    with pytest.raises(Refusal, match="Only a storyteller"):
        transform(game.narrator, ada, "Drowned", "Hunger", reason="No")
    with pytest.raises(Refusal, match="supernatural already"):
        begin(game, game.character("Bea"))
    change = begin(game, ada)
    with pytest.raises(Refusal, match="already changing"):
        begin(game, ada)
    with pytest.raises(Refusal, match="nothing to choose"):
        choose(game.player, change, PICKS)
    with pytest.raises(Refusal, match="not yours"):
        choose(game.narrator, change, PICKS)


def test_a_secret_beginning_its_replanning_and_their_reversal_leave_her_no_trace(game, ada):
    client = game.client(game.player)

    def traces():
        lines = lines_for(game.player, [ada.pk]).count()
        return lines, Notice.objects.filter(member=game.player).count(), waiting_for(game.player)

    before = traces()
    change = begin(game, ada)
    entries = [game.last_entry()]
    assert client.get(game.url("transformation", change.pk)).status_code == 404
    assert client.get(game.url("choose_disciplines", change.pk)).status_code == 404
    replan(game.storyteller, change, "Cinderkin", "Rage", reason="Fire suits her")
    entries.append(game.last_entry())
    abandon(game.storyteller, change, reason="Thought better of it")
    for entry in reversed([*entries, game.last_entry()]):
        reverse(game.storyteller, entry, reason="Never mind")
    assert traces() == before


def test_a_step_shows_her_only_what_it_reveals(game, ada):
    change = begin(game, ada)
    step(game, change, "Basic: Night Eyes")
    client = game.client(game.player)
    pages = [game.url(name, ada.pk) for name in ("sheet", "history")]
    pages += [game.url(name) for name in ("home", "inbox", "transformations")]
    seen = "".join(client.get(url, follow=True).content.decode() for url in pages)
    assert "Night Eyes" in seen
    for secret in ("Drowned", "Hunger", "Long Breath", "under the ice", "in secret"):
        assert secret not in seen
    assert (fresh(ada).kind, fresh(ada).blood) == ("mortal", 0)
    step(game, change, TYPE)
    hers = client.get(game.url("transformation", change.pk)).content.decode()
    assert "Drowned" in hers
    for secret in ("Hunger", "Long Breath", "under the ice", "Under way"):
        assert secret not in hers


def test_steps_are_told_by_chapter_and_add_up_to_the_whole(game, ada):
    change = begin(game, ada)
    step(game, change, POWER)
    begin_chapter(game.storyteller, "Low water")
    step(game, change, MASTER_PASSION, "Advanced: Squall")
    assert [(each.chapter, len(each.gained)) for each in steps_of(fresh(change))] == [
        ("", 1),
        ("Chapter 1: Low water", 2),
    ]
    assert (fresh(ada).clan, fresh(ada).blood) == ("", 13)
    with pytest.raises(Refusal, match="no longer waiting"):
        step(game, change, POWER)
    step(game, change)
    choose(game.player, change, PICKS)
    assert (len(held(ada, "basic")), len(held(ada, "advanced"))) == (8, 3)


def test_she_is_not_offered_a_list_that_gives_her_type_away_but_staff_may_choose(game, ada):
    change = begin(game, ada)
    with pytest.raises(Refusal, match="give her type away"):
        step(game, change, CHOICES)
    choose(game.storyteller, change, PICKS)
    assert held(ada, "basic") == set(PICKS["Basic"])
    assert not fresh(change).known
    step(game, change)
    assert fresh(change).course == "complete"


@pytest.mark.parametrize(
    ("instead", "extra", "total"), [(True, ["Unremarkable"], 9), (False, [], 8)]
)
def test_she_chooses_another_for_a_discipline_that_she_had(game, instead, extra, total):
    if not instead:
        rule(game, "choose_instead", to=False)
    ada = game.character(kind=Creature.MORTAL, traits={("basic", "night eyes"): 1})
    change = begin(game, ada, at_once=True)
    choose(game.player, change, PICKS | {"Basic": PICKS["Basic"] + extra})
    assert len(held(ada, "basic")) == total


def test_a_house_rule_midway_changes_nothing_until_the_plan_is_changed(game, ada):
    change = begin(game, ada)
    step(game, change, "Basic: Long Breath")
    rule(game, "types", "Drowned", "basic", to=["Unremarkable", *DROWNED[1:]])
    page = game.client(game.storyteller).get(game.url("transformation", change.pk))
    assert b"house rules have changed Drowned" in page.content
    assert "Basic: Unremarkable" not in fresh(change).planned
    replan(game.storyteller, change, "Drowned", "Hunger", reason="Follow the rule")
    step(game, change)
    choose(game.player, change, PICKS | {"Basic": ["Ember Touch"]})
    assert held(ada, "basic") == {*DROWNED, "Unremarkable", "Ember Touch"}


def test_a_type_struck_from_the_rules_can_still_be_finished(game, ada):
    change = begin(game, ada)
    rule(game, "types", "Drowned", to=ABSENT)
    step(game, change)
    choose(game.player, change, PICKS)
    assert (fresh(ada).clan, len(held(ada, "basic"))) == ("Drowned", 8)


def test_one_that_a_house_rule_leaves_nothing_to_choose_can_be_marked_complete(game, ada):
    change = begin(game, ada, at_once=True)
    rule(game, "basic_choices", to=0)
    rule(game, "advanced_choices", to=0)
    post(game.client(game.storyteller), game.url("transformation", change.pk), {"reason": "Done"})
    assert fresh(change).course == "complete"


def test_a_type_that_she_knows_cannot_be_replanned(game, ada):
    change = begin(game, ada)
    step(game, change, TYPE)
    with pytest.raises(Refusal, match="already knows of Drowned"):
        replan(game.storyteller, change, "Cinderkin", "Hunger", reason="No")


def test_it_waits_while_she_is_out_of_play(game, ada):
    change = begin(game, ada, at_once=True)
    set_state(game.storyteller, ada, State.RETIRED, seen=ada.state, reason="Left town")
    retirement = game.last_entry()
    assert not to_choose(game.player)
    with pytest.raises(Refusal, match="is retired"):
        choose(game.player, change, PICKS)
    reverse(game.storyteller, retirement, reason="She is back")
    assert to_choose(game.player)


def test_abandoning_keeps_what_was_revealed_and_makes_way_for_another(game, ada):
    change = begin(game, ada)
    step(game, change, "Basic: Night Eyes")
    abandon(game.storyteller, change, reason="Cured")
    abandonment = game.last_entry()
    with pytest.raises(Refusal, match="nothing more"):
        step(game, change)
    begin(game, ada)
    assert held(ada, "basic") == {"Night Eyes"}
    with pytest.raises(Refusal, match="relies on this"):
        reverse(game.storyteller, abandonment, reason="Two at once")


def test_it_reverses_newest_first_to_the_mortal_that_she_was(game, ada):
    before = traits_of(ada)
    change = begin(game, ada, at_once=True)
    first = game.last_entry()
    choose(game.player, change, PICKS)
    with pytest.raises(Refusal, match="relies on this"):
        reverse(game.storyteller, first, reason="Wrong Ada")
    for entry in (game.last_entry(), first):
        reverse(game.storyteller, entry, reason="Wrong Ada")
    ada = fresh(ada)
    assert (ada.kind, ada.clan, ada.blood, traits_of(ada)) == ("mortal", "", 0, before)
    assert not to_choose(game.player)


def test_a_type_is_entered_by_degrees_and_used_only_when_whole(game, ada):
    rule(game, "types", "Drowned", "basic", to=DROWNED[:4])
    with pytest.raises(Refusal, match="Drowned needs 2 more Basic"):
        begin(game, ada)


def test_a_type_that_changed_after_the_preview_is_refused(game, ada):
    with pytest.raises(Refusal, match="have just changed Drowned"):
        begin(game, ada, seen=["Basic: Night Eyes"])


@pytest.mark.parametrize(
    ("names", "refusal"),
    [
        (["Flight"], "Flight, which is not under Disciplines"),
        (["night eyes"], "Write night eyes as Night Eyes"),
        (["Squall"], "Squall is Advanced, but Drowned has it as Basic"),
        (["Iron Grip", "Iron Grip"], "Iron Grip twice"),
        ([*DROWNED, "Unremarkable"], "has 7 Basic Disciplines, and a type has 6"),
    ],
)
def test_a_types_disciplines_must_exist_at_their_level(game, names, refusal):
    with pytest.raises(BadValue, match=refusal):
        rule(game, "types", "Drowned", "basic", to=names)


def test_with_no_types_the_page_leads_to_the_house_rules(karmic_game):
    game = karmic_game
    ada, client = game.character(kind=Creature.MORTAL), game.client(game.storyteller)
    rules = game.url("rules_chapter", "supernatural")
    assert rules in client.get(game.url("transform", ada.pk)).content.decode()
    add = game.url("change_rule") + "?at=supernatural&do=add&at="
    for table, row in (
        ("disciplines", {"key": "Flight", "s0": "Basic", "s1": "Astral"}),
        ("types", {"key": "Gull", "s0": "Flight", "s1": ""}),
    ):
        seen = client.get(add + table).context["form"]["seen"].value()
        post(client, add + table, {**row, "seen": seen, "reason": "Ours"})
    assert game.chronicle.book.supernatural.lacks("Gull") == "5 more Basic and 2 more Advanced"
