"""The rules of a shut-out. The crawl in tests/guards proves it on every page."""

from decimal import Decimal

import pytest

from chronicle.members import services as members
from chronicle.models import Member, Notice, Role
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from combat.fights import services as fights
from desk.plots import revealing, services
from desk.plots.reading import plots_for, secrets_for
from desk.plots.shutting import let_back_in, shut_out
from salon.rumours.reading import Earshot
from salon.rumours.rules import Aim
from salon.rumours.services import Wording, send
from sheets.characters.services import Version, edit_character, version_of
from sheets.experience.services import award_xp
from sheets.roster.naming import names_like
from tests.support.filings import filed
from tests.support.filling import fill, form_on, words
from tests.support.game import fresh, post
from tests.support.periods import opened


@pytest.fixture
def ada(game):
    return game.character("Adelaide", known_as="The Widow", clan="Tremere")


@pytest.fixture
def second(game):
    return game.member("second", Role.STORYTELLER)


@pytest.fixture
def plot(game):
    return services.begin(game.storyteller, "The dry well")


def test_the_journal_says_who_was_shut_out_and_never_names_the_plot(game, ada, plot):
    client, url = game.client(game.storyteller), game.url("shut_out")
    page = fill(client, url, member=game.narrator.pk, character="Adelaide", plot=plot.pk)
    assert "Narrator is shut out of The dry well" in words(page)
    lift = {"do": "lift", "member": game.narrator.pk, "sort": "plot", "which": plot.pk}
    assert "dry well" not in words(game.client(game.narrator).get(url))
    post(client, url, lift)
    assert list(plots_for(fresh(game.narrator))) == [plot]
    sheet = game.client(game.auditor).get(game.url("audit_csv")).getvalue().decode()
    assert "Shut out of a plot,,member,Narrator: shut out of plots,0,1" in sheet
    assert "Let back in to a plot" in sheet and "dry well" not in sheet
    assert "Adelaide,member,Narrator: shut out of this character,no,yes" in sheet
    assert game.differences() == []


def test_shut_out_of_a_plot_she_keeps_only_what_her_character_learned(game, plot):
    hers = game.character("Nell", player=game.narrator)
    known, other = (revealing.write(game.storyteller, n, n, plot) for n in ("Rope", "Bucket"))
    revealing.reveal(game.storyteller, known, [hers, game.character("Beatrix")])
    shut_out(game.narrator, game.narrator, plot)
    assert list(secrets_for(fresh(game.narrator))) == [known]
    client = game.client(game.narrator)
    for gone in (plot, other):
        assert client.get(gone.url_for(game.narrator)).status_code == 404
    read = words(client.get(known.url_for(game.narrator), follow=True))
    assert "Rope" in read and "dry well" not in read and "Beatrix" not in read


@pytest.mark.parametrize("who", ["narrator", "auditor"])
def test_what_her_own_character_learned_does_not_show_who_else_knows(game, ada, plot, who):
    reader = getattr(game, who)
    hers = game.character("Nell", player=reader)
    rope = revealing.write(game.storyteller, "Rope", "It was cut.", plot)
    revealing.reveal(game.storyteller, rope, [hers, ada])
    if reader.runs_scenes:
        shut_out(game.storyteller, reader, plot)
    tabs = (game.client(reader).get(game.url("her_secrets", each.pk)) for each in (hers, ada))
    assert ["Rope" in words(tab) for tab in tabs] == [True, False]


def test_she_closes_a_period_that_she_cannot_release_and_is_told_who_can(game, ada, second):
    period = opened(game)
    filed(game, ada, period, "She drags the well.")
    shut_out(second, second, ada)
    client = game.client(second)
    page = fill(client, game.url("close_period", period.pk), reason="Early")
    assert page.status_code == 200 and "is closed. Another storyteller" in words(page)
    refused = client.get(game.url("release_period", period.pk))
    assert refused.status_code == 403 and "let you back in" in words(refused)


def test_some_storyteller_can_always_see_everything(game, ada, plot, second):
    for thing in (ada, plot):
        shut_out(second, second, thing)
        with pytest.raises(Refusal, match="No storyteller would be left"):
            shut_out(game.storyteller, game.storyteller, thing)
    with pytest.raises(Refusal, match="only storyteller who can see"):
        members.remove(second, game.storyteller)
    with pytest.raises(Refusal, match="only storyteller who can see"):
        members.appoint(game.storyteller, game.storyteller, Role.NARRATOR)


def test_a_storytellers_character_keeps_a_storyteller_to_answer_her(game, second):
    with pytest.raises(Refusal, match="Only her own player would be left"):
        shut_out(second, second, game.character("Nell", player=game.storyteller))


def test_she_lets_herself_back_in_only_when_nobody_else_can(game, ada, second):
    shut_out(second, second, ada)
    shut_out(game.narrator, game.narrator, ada)
    for actor, member in ((second, second), (second, game.narrator), (game.narrator,) * 2):
        with pytest.raises(Refusal, match="storyteller"):
            let_back_in(actor, member, "character", ada.pk)
    Member.objects.filter(pk=game.storyteller.pk).update(user=None)
    let_back_in(second, second, "character", ada.pk)
    assert fresh(second).shut_characters == []


def test_a_narrator_shuts_out_only_herself_and_nobody_is_shut_out_of_her_own(game, ada):
    with pytest.raises(Refusal, match="Only a storyteller"):
        shut_out(game.narrator, game.auditor, ada)
    with pytest.raises(Refusal, match="plays Nell"):
        shut_out(game.storyteller, game.narrator, game.character("Nell", player=game.narrator))
    shut_out(game.storyteller, game.narrator, ada)
    seen = version_of(ada)
    handed = Version({**seen.details, "player_id": game.narrator.pk}, seen.traits)
    with pytest.raises(Refusal, match="Let her back in first"):
        edit_character(game.storyteller, ada, handed, seen=seen, reason="Hers now")


def test_an_entry_that_touches_her_is_refused_even_if_it_was_authorised_before(game, ada, second):
    shut_out(game.storyteller, second, ada)
    assert second.shut_characters == []
    with pytest.raises(Refusal, match="shut out of"):
        award_xp(second, [ada], Decimal(1), category="Story", reason="Bravo")
    assert fresh(ada).xp_earned == 0


def test_she_still_turns_the_night_and_her_rumours_still_reach_everyone(game, ada, second):
    game.character("Bea", player=game.member("other"), clan="Tremere")
    shut_out(second, game.storyteller, ada)
    teller = game.storyteller = fresh(game.storyteller)
    assert ada.pk in {card.character_id for card in game.turn()[1]}
    aim = Aim(clans=("Tremere",))
    preview = Earshot(game.chronicle, teller.shut_out_of).preview(aim)
    rumour = send(teller, Wording("The well is dry", aim), seal=preview.seal)
    assert rumour.hearings.filter(character=ada).exists()
    page = words(game.client(teller).get(game.url("rumour", rumour.pk)))
    assert "Bea" in page and "Adelaide" not in page and "Widow" not in page


def test_type_aheads_and_others_histories_give_only_her_public_name(game, ada):
    bea = game.character("Bea")
    award_xp(game.storyteller, [bea], Decimal(1), category="Story", reason="Saved Adelaide")
    shut_out(game.narrator, game.narrator, ada)
    assert names_like(fresh(game.narrator), "") == ["Bea", "The Widow"]
    assert "Saved The Widow" in words(game.client(game.narrator).get(game.url("history", bea.pk)))


def test_she_gets_no_notice_about_her_and_loses_those_she_had(game, ada):
    tell_staff(ada.chronicle_id, "Adelaide botched.", about=[ada.pk])
    shut_out(game.narrator, game.narrator, ada)
    tell_staff(ada.chronicle_id, "Adelaide botched again.", about=[ada.pk])
    told = Notice.objects.filter(text__contains="botched").values_list("member", flat=True)
    assert list(told) == [game.storyteller.pk] * 2


def test_once_she_enters_a_fight_a_shut_out_narrator_follows_it_only_as_a_player(
    game, ada, monkeypatch
):
    shut_out(game.narrator, game.narrator, ada)
    narrator, dismissed = fresh(game.narrator), []
    monkeypatch.setattr(fights, "end_streams", dismissed.append)
    fight, client = fights.start(narrator, "The yard"), game.client(narrator)
    with pytest.raises(Refusal, match="shut out"):
        fights.enter(narrator, fight, [ada])
    fights.enter(game.storyteller, fight, [ada])
    assert dismissed == [narrator.pk]
    assert client.get(game.url("fight", fight.pk)).status_code == 404
    fights.enter(game.storyteller, fight, [game.character("Nell", player=narrator)])
    page = words(client.get(game.url("fight", fight.pk)))
    assert "You are shut out of someone here" in page
    assert "The Widow" in page and "Adelaide" not in page


def test_in_a_players_view_she_acts_as_a_player_in_that_browser_only(game):
    hers = game.character("Nell", player=game.storyteller, purse=10_00)
    phone, laptop = game.client(game.storyteller), game.client(game.storyteller)
    tell_staff(hers.chronicle_id, "Staff only.")
    fill(phone, game.url("players_view"))
    assert [each.get(game.url("audit")).status_code for each in (phone, laptop)] == [403, 200]
    assert "Staff only." not in words(phone.get(game.url("inbox")))
    post(phone, game.url("inbox"), {"through": 10**9})
    assert not Notice.objects.get(member=game.storyteller, text="Staff only.").read
    post(phone, game.url("purse", hers.pk), {"way": "out", "amount": "1", "reason": "A taxi"})
    assert (game.last_entry().role, fresh(hers).purse) == (Role.PLAYER, 9_00)
    back = form_on(phone.get(game.url("players_view")))
    for _ in range(2):
        phone.post(game.url("players_view"), back)
    assert phone.get(game.url("audit")).status_code == 200


def test_the_pretended_role_is_never_saved(game):
    me = fresh(game.storyteller)
    me.view_as_player()
    me.save()
    me.save(update_fields=["role"])
    me.refresh_from_db()
    assert (me.role, me.viewing_as_player) == (Role.PLAYER, True)
    assert fresh(me).role == Role.STORYTELLER
