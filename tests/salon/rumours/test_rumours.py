"""Sending, holding, withdrawing and proposing rumours."""

from decimal import Decimal

import pytest

from chronicle.journal.reading import lines_for
from chronicle.journal.writing import open_entry
from chronicle.models import Role
from chronicle.refusal import Refusal
from desk.waiting import waiting_for
from downtime.periods.services import release_period
from salon.rumours import proposals, services
from salon.rumours.models import Rumour, Stage
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording
from sheets.endings import services as endings
from sheets.experience.services import award_xp
from sheets.models import State
from tests.downtime.steps import configure, mark, told, undo
from tests.salon.rumours.steps import heard, seal_of, send
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import closed, opened, released

DRY = "The well is dry"


@pytest.fixture
def ada(game):
    return game.character(clan="Brujah", claimed_clan="Toreador", traits={"Police": 2})


@pytest.fixture
def bea(game):
    return game.character("Bea", clan="Toreador", player=game.member("other"))


def retire(game, character):
    plan = endings.Plan(State.RETIRED)
    seal = endings.preview(game.storyteller, character, plan).seal
    endings.end(game.storyteller, character, plan, seal=seal, reason="Gone west")
    return game.last_entry()


def test_a_rumour_for_a_clan_reaches_its_true_members_and_tells_only_their_players(game, ada, bea):
    send(game, clans=("Toreador",))
    assert (heard(ada), heard(bea)) == ([], [DRY])
    assert told(bea.player)[-1] == "A rumour has reached Bea."
    assert not [text for text in told(game.player) if "rumour" in text]
    assert not game.differences()


def test_a_sphere_is_no_aim_while_influence_is_off(game, ada):
    send(game, sphere="Police", level=2)
    configure(game, systems=["holdings"])
    with pytest.raises(Refusal, match="Nobody would hear it"):
        send(game, "Another", sphere="Police", level=2)
    assert heard(ada) == [DRY]
    assert "Police" not in game.client(game.storyteller).get(game.url("new_rumour")).text


def test_it_is_refused_if_its_hearers_have_changed_since_the_preview(game, ada):
    aim = Aim(clans=("Brujah",))
    seal = seal_of(game, aim)
    game.character("Newcomer", clan="Brujah")
    with pytest.raises(Refusal, match="not those whom the preview showed"):
        services.send(game.storyteller, Wording(DRY, aim), seal=seal)
    assert not Rumour.objects.exists()


def test_a_held_rumour_reaches_those_previewed_at_the_release_and_not_before(game, ada, bea):
    period = opened(game)
    send(game, hold_for=period)
    newcomer = game.character("Newcomer")
    retire(game, bea)
    closed(game, period)
    assert heard(ada) == []
    assert not lines_for(game.player, [ada.pk]).filter(kind="rumour")
    release_period(game.storyteller, period)
    assert [heard(her) for her in (ada, bea, newcomer)] == [[DRY], [], []]
    assert not game.differences()


def test_a_held_rumour_with_nobody_left_to_hear_it_goes_back_to_the_drafts(game, ada):
    period = opened(game)
    rumour = send(game, hold_for=period)
    retire(game, ada)
    released(game, period)
    assert fresh(rumour).stage == Stage.DRAFT


def test_saving_a_held_rumour_stops_it_going_out(game, ada):
    period = opened(game)
    services.save_draft(game.narrator, Wording("Later"), send(game, hold_for=period))
    released(game, period)
    assert heard(ada) == []


def test_nothing_is_held_for_a_period_already_released(game, ada):
    with pytest.raises(Refusal, match="no longer awaits release"):
        send(game, hold_for=released(game))


def test_a_sent_rumour_is_not_sent_or_reworded_again(game, ada):
    with pytest.raises(Refusal, match="was sent, so it cannot be changed"):
        send(game, "Other words", rumour=send(game))
    assert heard(ada) == [DRY]


def test_a_withdrawn_rumour_is_gone_until_the_withdrawal_is_reversed(game, ada):
    rumour = send(game)
    sending = game.last_entry()
    services.withdraw(game.narrator, rumour, reason="Sent in error")
    withdrawal = game.last_entry()
    assert heard(ada) == []
    assert told(game.player)[-1] == "A rumour heard by Ada has been withdrawn: Sent in error"
    with pytest.raises(Refusal, match="Reverse the later change first"):
        undo(game, sending)
    undo(game, withdrawal)
    assert heard(ada) == [DRY]
    assert not game.differences()


def test_a_reversed_sending_can_be_aimed_anew(game, ada, bea):
    rumour = services.save_draft(game.storyteller, Wording(DRY))
    send(game, rumour=rumour)
    undo(game, game.last_entry())
    assert (fresh(rumour).stage, heard(ada)) == (Stage.DRAFT, [])
    send(game, rumour=rumour, characters=(bea.pk,))
    assert (heard(ada), heard(bea)) == ([], [DRY])
    assert not game.differences()


def test_a_reversal_cannot_leave_a_rumour_held_for_a_period_that_will_not_release_it(game, ada):
    period = opened(game)
    opening = game.last_entry()
    rumour = send(game, hold_for=period)
    with pytest.raises(Refusal, match="would never release it"):
        undo(game, opening)
    services.save_draft(game.storyteller, Wording(DRY), rumour)
    taking_back = game.last_entry()
    released(game, period)
    with pytest.raises(Refusal, match="would never release it"):
        undo(game, taking_back)


def test_a_reversal_cannot_hold_a_rumour_for_hearers_whom_nobody_confirmed(game, ada, bea):
    period = opened(game)
    rumour = send(game, hold_for=period, characters=(ada.pk,))
    services.save_draft(game.storyteller, Wording("Half a thought", Aim(everyone=True)), rumour)
    with pytest.raises(Refusal, match="nobody has confirmed who would hear it"):
        undo(game, game.last_entry())
    released(game, period)
    assert heard(bea) == []


def test_a_sphere_reaches_its_holder_however_her_sheet_spells_it(game):
    cy = game.character("Cy", traits={("influence", "police"): 2})
    send(game, sphere="Police", level=2)
    assert heard(cy) == [DRY]


def test_another_entry_can_carry_a_rumour_and_reverses_with_it(game, ada):
    with open_entry(game.storyteller, "test.answer", "An answer"):
        award_xp(game.storyteller, [ada], Decimal(1), category="Story", reason="Asked around")
        services.spread(game.storyteller, DRY, Aim(characters=(ada.pk,)))
    assert (heard(ada), game.last_entry().title) == ([DRY], "An answer")
    undo(game, game.last_entry())
    assert (heard(ada), fresh(ada).xp_unspent) == ([], 0)


@pytest.mark.parametrize("who", ["auditor", "player"])
def test_only_storytellers_and_narrators_send_rumours(game, ada, who):
    with pytest.raises(Refusal, match="Storytellers and narrators write rumours"):
        send(game, by=getattr(game, who))


def test_a_proposal_waits_for_a_storyteller_who_rewords_and_sends_it(game, ada, bea):
    rumour = proposals.propose(game.player, ada, "Bea lies")
    assert [each.what for each in waiting_for(game.storyteller)] == ["Ada proposes a rumour"]
    with pytest.raises(Refusal, match="a storyteller answers it"):
        send(game, rumour=rumour, by=game.narrator)
    send(game, "Someone lies", rumour=rumour, characters=(bea.pk,))
    assert not waiting_for(game.storyteller)
    assert told(game.player)[-1] == "The rumour that Ada proposed has been taken up."
    hers = words(game.client(game.player).get(game.url("rumours")))
    assert "Bea lies" in hers and "Taken up" in hers and "Someone lies" not in hers
    theirs = words(game.client(bea.player).get(game.url("rumours")))
    assert "Someone lies" in theirs and "Ada" not in theirs and "Bea lies" not in theirs


def test_a_declined_proposal_shows_its_player_why(game, ada):
    rumour = proposals.propose(game.player, ada, DRY)
    proposals.decline(game.storyteller, rumour, reason="Too bold")
    assert "Declined Too bold" in words(game.client(game.player).get(game.url("rumours")))
    with pytest.raises(Refusal, match="no longer waiting"):
        proposals.take_back(game.player, rumour)


def test_a_proposal_taken_back_cannot_be_sent(game, ada):
    rumour = proposals.propose(game.player, ada, DRY)
    proposals.take_back(game.player, rumour)
    with pytest.raises(Refusal, match="was dropped"):
        send(game, rumour=rumour)


def test_a_proposal_needs_a_waking_character_of_her_own_and_new_words(game, ada, bea):
    proposals.propose(game.player, ada, DRY)
    with pytest.raises(Refusal, match="already proposed that"):
        proposals.propose(game.player, ada, DRY)
    with pytest.raises(Refusal, match="not yours"):
        proposals.propose(game.player, bea, DRY)
    mark(game, ada, State.TORPOR)
    with pytest.raises(Refusal, match="in torpor"):
        proposals.propose(game.player, ada, "Another")


def test_a_storyteller_answers_her_own_proposal_only_if_she_is_the_only_one(game):
    hers = game.character(player=game.storyteller)
    send(game, rumour=proposals.propose(game.storyteller, hers, DRY))
    assert game.last_entry().own_character
    game.member("second", Role.STORYTELLER)
    with pytest.raises(Refusal, match="Another storyteller must approve"):
        send(game, rumour=proposals.propose(game.storyteller, hers, "Another"))


def test_leaving_play_drops_her_proposals_and_keeps_what_she_heard(game, ada):
    send(game)
    rumour = proposals.propose(game.player, ada, "Last words")
    ending = retire(game, ada)
    assert fresh(rumour).stage == Stage.DROPPED
    assert DRY in words(game.client(game.player).get(game.url("rumours")))
    undo(game, ending)
    assert fresh(rumour).stage == Stage.PROPOSED


def test_a_refusal_is_not_reversed_for_a_character_who_has_left_play(game, ada):
    proposals.decline(game.storyteller, proposals.propose(game.player, ada, DRY), reason="No")
    refusal = game.last_entry()
    retire(game, ada)
    with pytest.raises(Refusal, match="Reverse her ending first"):
        undo(game, refusal)


def test_a_hearer_learns_neither_the_aim_nor_the_other_hearers(game, ada, bea):
    send(game, clans=("Brujah", "Toreador"), truth="A lie")
    client = game.client(bea.player)
    entry = game.url("history", bea.pk) + f"{game.last_entry().pk}/"
    for url in (game.url("rumours"), entry, game.url("home")):
        page = client.get(url)
        assert page.status_code == 200
        assert not [word for word in ("Ada", "Brujah", "A lie") if word in words(page)], url


def test_a_player_reads_a_rumour_once_however_many_of_her_characters_heard_it(game, ada):
    game.character("Ann")
    send(game)
    page = words(game.client(game.player).get(game.url("rumours")))
    assert page.count(DRY) == 1 and "heard by Ada, Ann" in page
    assert told(game.player)[-1] == "A rumour has reached Ada and Ann."


def test_what_she_heard_is_searched_and_paged_newest_first(game, ada):
    for n in range(21):
        send(game, f"Whisper <{n}>")
    client, url = game.client(game.player), game.url("rumours")

    def shown(**query):
        return [rumour.text for rumour, _ in client.get(url, query).context["heard"]]

    assert shown() == [f"Whisper <{n}>" for n in range(20, 0, -1)]
    assert (shown(page=2), shown(q="<7> whisper")) == (["Whisper <0>"], ["Whisper <7>"])


def test_an_auditor_cannot_find_a_rumour_by_its_truth(game, ada):
    send(game, truth="Poisoned")
    pages = [
        words(game.client(member).get(game.url("rumours"), {"q": "poisoned"}))
        for member in (game.narrator, game.auditor)
    ]
    assert [DRY in page for page in pages] == [True, False]


def test_the_form_previews_without_writing_and_sends_only_what_was_previewed(game, ada, bea):
    client, url = game.client(game.storyteller), game.url("new_rumour")
    preview = fill(client, url, clans="Brujah")
    assert "1 will hear it" in words(preview) and not Rumour.objects.exists()
    form = form_on(preview) | {"text": DRY, "act": "send"}
    widened = client.post(url, form | {"everyone": "on"})
    assert "Read the list again" in words(widened) and "2 will hear it" in words(widened)
    assert client.post(url, form).status_code == 302
    assert (heard(ada), heard(bea)) == ([DRY], [])


def test_a_stale_form_shows_the_other_version_before_it_replaces_it(game, ada):
    rumour = services.save_draft(game.narrator, Wording(DRY))
    client, url = game.client(game.storyteller), game.url("rumour", rumour.pk)
    form = form_on(client.get(url)) | {"text": "Mine", "act": "draft"}
    services.save_draft(game.narrator, Wording("Hers"), rumour)
    refused = post(client, url, form)
    assert "It now reads “Hers”" in words(refused) and fresh(rumour).text == "Hers"
    client.post(url, form_on(refused) | {"act": "draft"})
    assert fresh(rumour).text == "Mine"


def test_one_earshot_serves_an_aim_at_everyone_and_then_at_a_sphere(game, ada, bea):
    earshot = Earshot(game.chronicle)
    assert earshot.preview(Aim(everyone=True)).ids == [ada.pk, bea.pk]
    assert earshot.preview(Aim(sphere="Police")).ids == [ada.pk]
