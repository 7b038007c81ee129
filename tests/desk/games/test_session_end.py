from datetime import timedelta
from decimal import Decimal

import pytest

from chronicle.house_rules.services import change_rule
from chronicle.journal.writing import open_entry
from chronicle.models import Entry, Notice, Role
from desk.checks.finding import Concern
from desk.checks.looking import audited, worth_a_look
from desk.closing.services import Grant, Paper, Terms, end_session, rehearse
from desk.games import door
from desk.games.models import Stage
from desk.games.reading import present_at
from desk.waiting import waiting_for
from downtime.theft.services import steal
from salon.status import powers
from salon.status.models import Lending
from salon.status.rulings import Ruling
from sheets.beast.models import Stage as SinStage
from sheets.beast.sins import note_sin
from sheets.experience.services import award_xp
from sheets.models import Trait
from sheets.rolls.models import Roll
from sheets.spent.services import set_spent
from tests.salon.status.steps import grants, kindred, permanent
from tests.sheets.beast.steps import LOSS, falls, held, refused, undo, vampire
from tests.support.evenings import ended, opened, set_sheet
from tests.support.filling import form_on, words
from tests.support.game import fresh


def xp(*characters):
    return [fresh(each).xp_earned for each in characters]


def two(game):
    return vampire(game), vampire(game, "Bea", player=game.member("other"))


class Sitting:
    """A storyteller at the page."""

    def __init__(self, game, evening, member=None):
        self.client = game.client(member or game.storyteller)
        self.url = game.url("session_end", evening.pk)
        self.page = self.client.get(self.url)

    def press(self, step, **typed):
        self.sent = form_on(self.page) | typed | {"step": step}
        self.page = self.client.post(self.url, self.sent, follow=True)
        return words(self.page)


def test_those_who_came_earn_and_those_who_did_not_do_not(game):
    ada, bea = two(game)
    evening = opened(game, ada)
    ended(game, evening, xp="1.5", papers={ada.pk: Paper(extra=Decimal(2), why="The toast")})

    assert xp(ada, bea) == [Decimal("3.5"), 0]
    awards = Entry.objects.filter(action="xp.award").order_by("pk")
    assert list(awards.values_list("title", "reason")) == [
        ("Awarded 1.5 XP", "Winter Court"),
        ("Awarded 2 XP", "Winter Court: The toast"),
    ]
    assert fresh(evening).stage == Stage.ENDED
    assert game.differences() == []


def test_a_preview_changes_nothing_and_casts_no_dice(game):
    ada = vampire(game)
    evening, sin = opened(game, ada), note_sin(game.narrator, ada, 7, "A theft")
    last, notices = game.last_entry(), Notice.objects.count()
    terms = Terms(0, Decimal(1), {ada.pk: Paper({"blood": 3})}, {sin.pk: "test"})
    ((_, said),) = rehearse(game.storyteller, evening, terms).said

    assert said[:2] == ["Blood 10 → 3", "1 XP for Attendance"]
    assert "Conscience: 3 dice at difficulty 8" in said[2]
    assert (game.last_entry(), Notice.objects.count(), Roll.objects.count()) == (last, notices, 0)
    assert (xp(ada), fresh(evening).stage, game.chronicle.holds.count()) == ([0], Stage.OPEN, 1)


def test_ending_twice_awards_once_however_it_is_tried(game):
    ada = vampire(game)
    evening, colleague = opened(game, ada), game.member("colleague", Role.STORYTELLER)
    first, second = Sitting(game, evening), Sitting(game, evening, colleague)
    for each in (first, second):
        each.press("preview", **{f"{ada.pk}-extra": "2"})
    assert "The session has ended: 3 XP in all" in first.press("apply")
    again = first.client.post(first.url, first.sent, follow=True)
    assert "The session has ended: 3 XP in all" in words(again)

    assert "has been applied since this page was drawn" in second.press("apply")
    assert form_on(second.page)[f"{ada.pk}-extra"] == ["2"]
    assert "already had Roleplay XP for this game" in second.press("preview")
    assert "nothing here to add" in second.press("preview", **{f"{ada.pk}-extra": ""})
    assert xp(ada) == [3]


def test_it_is_not_applied_unless_it_is_what_the_preview_showed(game):
    ada, bea = two(game)
    evening = opened(game, ada)
    sitting = Sitting(game, evening)
    assert "changed since that preview" in sitting.press("apply")
    sitting.press("preview", **{f"{ada.pk}-blood": "4"})
    door.check_in(game.narrator, evening, bea.player, None)

    assert "changed since that preview" in sitting.press("apply")
    assert (xp(ada, bea), fresh(ada).blood) == ([0, 0], 10)
    sitting.press("preview")
    sitting.press("apply")
    assert (xp(ada, bea), fresh(ada).blood) == ([1, 1], 4)


def test_the_grid_changes_only_what_was_typed(game):
    ada = vampire(game)
    evening = opened(game, ada)
    sitting = Sitting(game, evening)
    set_sheet(game, ada, willpower=2, bashing=1)
    typed = {"blood": "0", "lethal": "2", "aggravated": "1", "extra": "0.5", "why": "<b>Toast"}
    sitting.press("preview", **{f"{ada.pk}-{name}": value for name, value in typed.items()})
    assert "<b>Toast" not in sitting.page.text
    sitting.press("edit")
    assert form_on(sitting.page)[f"{ada.pk}-why"] == ["<b>Toast"]
    sitting.press("preview")
    sitting.press("apply")

    ada = fresh(ada)
    assert (ada.blood, ada.willpower, ada.bashing, ada.lethal, ada.aggravated) == (0, 2, 1, 2, 1)
    assert (xp(ada), game.differences()) == ([Decimal("1.5")], [])


@pytest.mark.parametrize(
    ("cell", "typed", "error"),
    [
        ("blood", "11", "Ada, Blood: She can hold only 10 blood"),
        ("willpower", "6", "She can hold only 5 Willpower"),
        ("lethal", "8", "That makes 8 wounds, and her track holds 7"),
        ("blood", "-1", "Ada, Blood: Ensure"),
        ("bashing", "two", "Enter a whole number"),
        ("extra", "201", "The most is 200"),
        ("why", "The toast", "Say how much she earns"),
    ],
)
def test_a_bad_cell_is_named_and_the_rest_is_kept(game, cell, typed, error):
    ada, bea = two(game)
    sitting = Sitting(game, opened(game, ada, bea))
    assert error in sitting.press("preview", **{f"{ada.pk}-{cell}": typed, f"{bea.pk}-blood": "3"})
    assert form_on(sitting.page)[f"{bea.pk}-blood"] == ["3"]


@pytest.mark.parametrize(("faces", "humanity"), [((8, 2, 2), 7), ((2, 2, 2), 6)])
def test_a_theft_is_rolled_for_at_the_end(game, faces, humanity):
    ada, site = vampire(game), game.town()[0]
    evening = opened(game, ada)
    sin = steal(game.player, ada, site, "The till").sin
    ended(game, evening, sins={sin.pk: "test"}, hand=falls(*faces))

    assert held(ada, "Humanity") == humanity
    assert fresh(sin).verdict in words(Sitting(game, evening).page)


def test_a_fall_spares_her_the_next_sin_and_the_absent_wait(game):
    ada, bea = two(game)
    evening = opened(game, ada)
    sins = [note_sin(game.narrator, her, 7, "A theft") for her in (ada, ada, bea)]
    chosen = form_on(Sitting(game, evening).page)
    moves = {sin.pk: chosen[f"sin-{sin.pk}"][0] for sin in sins}
    ended(game, evening, sins=moves, hand=falls(2, 2, 2))

    stages = [fresh(sin).stage for sin in sins]
    assert stages == [SinStage.FAILED, SinStage.NOTED, SinStage.WAITING]


@pytest.mark.parametrize(
    ("move", "stage"),
    [("win", SinStage.PASSED), ("test", SinStage.LOST), ("call", SinStage.OPEN)],
)
def test_a_live_sin_is_thrown_by_hand_or_by_the_app_or_left_to_her(live_game, move, stage):
    ada = vampire(live_game)
    evening, sin = opened(live_game, ada), note_sin(live_game.narrator, ada, 4, "A theft")
    ended(live_game, evening, sins={sin.pk: move}, hand=LOSS)
    assert fresh(sin).stage == stage


def test_tonights_status_is_listed_and_more_is_recorded(live_game):
    game = live_game
    ada, bea = kindred(game, "Ada", 1), kindred(game, "Bea", 1)
    new = kindred(game, "Cy", acknowledged=False)
    grants(game, kindred(game, "Dot", 1), "Cherished")
    evening = opened(game, ada)
    grants(game, bea, "Exalted")
    sitting = Sitting(game, evening)
    assert [act.name for act in sitting.page.context["moved"]] == ["Exalted"]

    typed = {"grant0-to": "ada", "grant0-name": "Feared", "grant0-by": "Bea"}
    assert "Say why" in sitting.press("preview", **typed)
    more = {"grant1-to": "Cy", "grant1-name": "acknowledged", "grant1-why": "Presented"}
    assert "Gains Feared" in sitting.press("preview", **{"grant0-why": "The duel"}, **more)
    sitting.press("apply")
    assert (permanent(ada), fresh(new).acknowledged) == (2, True)


def test_a_grant_that_breaks_a_rule_stops_everything(live_game):
    ada = kindred(live_game, "Ada", 1)
    evening = opened(live_game, ada)
    twice = [Grant(ada, name, Ruling("For service")) for name in ("Feared", "Just")]
    with refused("Status for Ada: .* use her Status page"):
        ended(live_game, evening, grants=twice)
    assert (xp(ada), permanent(ada)) == ([0], 1)


def test_loans_return_and_traits_are_restored_but_not_by_a_late_addition(live_game):
    game, quick = live_game, ("physical", "Quick")
    ada, bea = kindred(game, "Ada", 2), kindred(game, "Bea", 1, player=game.member("other"))
    cy = game.character("Cy", player=None, traits={quick: 2})

    def play():
        with open_entry(game.narrator, "test.spend", "A challenge") as entry:
            set_spent(entry, cy, {quick: 1})
        return powers.lend(ada.player, ada, bea)

    def left(loan):
        return fresh(loan).state, Trait.objects.get(character=cy, name="Quick").spent

    evening = opened(game, ada)
    for wanted, extra in (((Lending.RECALLED, 0), ""), ((Lending.OUT, 1), "1")):
        loan, sitting = play(), Sitting(game, evening)
        sitting.press("preview", **{f"{ada.pk}-extra": extra})
        sitting.press("apply")
        assert left(loan) == wanted
    assert xp(ada) == [2]


def test_someone_who_was_missed_earns_late_and_is_not_refreshed(live_game):
    game = live_game
    ada, bea = two(game)
    set_sheet(game, bea, blood=2)
    evening = opened(game, ada)
    ended(game, evening)
    door.check_in(game.narrator, evening, bea.player, None)
    assert "Late additions to Winter Court" in [w.what for w in waiting_for(game.storyteller)]
    ended(game, evening)

    assert (xp(ada, bea), fresh(bea).blood) == ([1, 1], 2)
    assert not waiting_for(game.storyteller)


def test_one_award_can_be_reversed_alone_and_reversing_the_end_awards_nobody_again(game):
    ada, bea = two(game)
    evening = opened(game, ada, bea)
    ended(game, evening)
    undo(game)
    hers = present_at(evening).get(character=bea)
    with refused("has had her XP"):
        door.undo_check_in(game.narrator, hers)
    undo(
        game,
        Entry.objects.get(action="xp.award", lines__field="xp_earned", lines__subject_id=bea.pk),
    )
    door.undo_check_in(game.narrator, hers)
    ended(game, evening)

    assert (xp(ada, bea), game.differences()) == ([1, 0], [])


def test_the_monthly_cap_trims_an_award_and_says_so(game):
    change_rule(game.storyteller, ("advancement", "monthly_cap"), "2.5", reason="Agreed")
    ada = vampire(game)
    outcome = ended(game, opened(game, ada), xp=3, papers={ada.pk: Paper(extra=Decimal(1))})
    assert outcome.said[0][1] == [
        "2.5 XP for Attendance, not 3: the monthly cap",
        "0 XP for Roleplay, not 1: the monthly cap",
    ]
    assert xp(ada) == [Decimal("2.5")]


def test_one_who_was_destroyed_tonight_does_not_stop_the_rest(game):
    ada, bea = two(game)
    evening = opened(game, ada, bea)
    set_sheet(game, bea, state="destroyed")
    ended(game, evening)
    assert xp(ada, bea) == [1, 0]


def test_a_storyteller_leaves_to_a_colleague_whoever_she_is_shut_out_of(game):
    ada, bea = two(game)
    evening, colleague = opened(game, ada, bea), game.member("colleague", Role.STORYTELLER)
    type(colleague).objects.filter(pk=colleague.pk).update(shut_characters=[bea.pk])
    assert "1 more is left for another" in words(Sitting(game, evening, colleague).page)
    end_session(fresh(colleague), evening, Terms(0, Decimal(1)))
    assert xp(ada, bea) == [1, 0]
    ended(game, evening)
    assert xp(ada, bea) == [1, 1]


def test_a_narrator_cannot_end_the_session(game):
    with refused("Only a storyteller"):
        end_session(game.narrator, opened(game), Terms(0, Decimal(1)))


def test_attendance_xp_without_a_check_in_joins_the_auditors_list(game):
    ada, bea = two(game)

    def award(her, day=None, category="Attendance"):
        award_xp(game.storyteller, [her], Decimal(1), category=category, earned_on=day, reason="-")
        return game.last_entry()

    award(bea)
    evening = opened(game, ada, days=-5)
    ended(game, evening)
    award(ada, evening.day + timedelta(days=1))
    award(bea, category="Story")
    undo(game, award(bea))
    absent, wrong_day = award(bea, evening.day), award(ada, evening.day + timedelta(days=2))

    listed = worth_a_look(game.auditor, audited(game.auditor))
    found = [each for item in listed for each in item.findings if each.concern == Concern.ABSENT]
    assert [each.entry_id for each in found] == [wrong_day.pk, absent.pk]
    assert "Bea had 1 XP for Attendance, and was not checked in" in found[1].why


def test_one_who_was_awarded_by_hand_is_not_paid_again_but_a_second_game_that_day_pays(game):
    ada = vampire(game)
    evening = opened(game, ada)
    award_xp(game.storyteller, [ada], Decimal(1), category="Attendance", reason="She came")
    assert "already has it" in ended(game, evening).said[0][1][0]
    assert (xp(ada), waiting_for(game.storyteller)) == ([1], [])

    bea = vampire(game, "Bea", player=game.member("other"))
    for title in ("Matinee", "Midnight"):
        ended(game, opened(game, bea, title=title))
    assert xp(bea) == [2]


def test_a_late_addition_is_offered_what_the_others_got(game):
    evening = opened(game)
    ended(game, evening, xp=3)
    assert form_on(Sitting(game, evening).page)["attendance"] == ["3"]


def test_paper_for_someone_who_has_left_the_grid_is_named_before_it_is_dropped(game):
    ada, bea = two(game)
    evening = opened(game, ada, bea)
    sitting = Sitting(game, evening)
    door.undo_check_in(game.narrator, present_at(evening).get(character=bea))

    page = sitting.press("preview", **{f"{bea.pk}-lethal": "2"})
    assert "Bea is no longer checked in or in play, so this is left out: lethal 2" in page
    assert "Nothing has been changed yet" in sitting.press("preview")


def test_a_reason_typed_alone_is_kept_and_asks_for_its_xp(game):
    ada, bea = two(game)
    sitting = Sitting(game, opened(game, ada, bea))
    assert "Say how much she earns" in sitting.press("preview", **{f"{bea.pk}-why": "A toast"})
    kept = form_on(sitting.page)
    assert (kept[f"{bea.pk}-why"], kept[f"{ada.pk}-why"]) == (["A toast"], [""])
