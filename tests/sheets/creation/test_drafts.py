from decimal import Decimal

import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Entry, Notice, Role
from chronicle.refusal import Refusal
from sheets.characters.reading import traits_of
from sheets.creation import services
from sheets.creation.joins import waiting_for
from sheets.creation.models import Draft, Stage
from sheets.models import Character
from tests.support.drafts import house_rule, submitted, written
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, fresh, post


@pytest.fixture
def game(db):
    return Game()


def approve(game, draft, by=None, **options):
    return services.approve(by or game.storyteller, draft, seen=fresh(draft).revision, **options)


def test_a_draft_is_not_game_state_and_approval_is_one_entry(either):
    entries = Entry.objects.count()
    draft = submitted(either, known_as="The Clerk", claimed_clan="Ventrue", path="Path of Night")
    assert (Entry.objects.count(), Character.objects.count()) == (entries, 0)
    assert [each.what for each in waiting_for(either.storyteller)] == ["A new character: Nell"]

    nell = fresh(approve(either, draft, xp=Decimal(3), dice=lambda _: [4]))

    assert Entry.objects.count() == entries + 1
    assert (nell.player, nell.generation, nell.xp_unspent) == (either.player, 11, 3)
    assert (nell.public_name, nell.claimed_clan, nell.path) == (
        "The Clerk",
        "Ventrue",
        "Path of Night",
    )
    assert nell.blood == {"table": 4, "live": 12}[either.chronicle.rulebook]
    assert traits_of(nell)["disciplines", "Celerity"] == 2 and not nell.acknowledged
    assert "approved Nell" in Notice.objects.filter(member=either.player).latest("pk").text
    assert waiting_for(either.storyteller) == [] and either.differences() == []
    with pytest.raises(Refusal, match="already been approved"):
        approve(either, draft)
    with pytest.raises(Refusal, match="never deleted"):
        reverse(either.storyteller, either.last_entry(), reason="A slip")


def test_only_a_legal_draft_can_be_submitted(game):
    with pytest.raises(Refusal, match="Generation stops at 3 dots"):
        submitted(game, **{"backgrounds:Generation": 4})


def test_she_is_checked_again_under_todays_rules_and_an_override_needs_a_reason(game):
    draft = submitted(game, willpower=5)
    house_rule(game, freebies=3)
    with pytest.raises(Refusal, match="overspent by 2"):
        approve(game, draft)
    with pytest.raises(Refusal, match="needs a reason"):
        approve(game, draft, override=True)
    assert fresh(draft).stage == Stage.SUBMITTED
    approve(game, draft, override=True, reason="She was sent before the change")
    assert game.last_entry().override


def test_a_returned_draft_carries_its_note_and_can_be_sent_again(game):
    draft = submitted(game)
    services.send_back(game.storyteller, draft, "Name her sire.", seen=draft.revision)
    assert [each.detail for each in waiting_for(game.player)] == ["Name her sire."]
    draft = services.save_step(game.player, draft, "who", {"sire": "Ames"}, seen=9, page="a")
    services.submit(game.player, draft, seen=draft.revision)
    assert approve(game, draft).sire == "Ames"


def test_a_ruling_applies_only_to_the_version_that_was_read(game):
    read = submitted(game)
    with pytest.raises(Refusal, match="Withdraw her"):
        services.save_step(game.player, read, "who", {"sire": "Ames"}, seen=9, page="a")
    services.withdraw(game.player, read)
    with pytest.raises(Refusal, match="not waiting"):
        approve(game, read)
    now = services.save_step(game.player, read, "who", {"sire": "Ames"}, seen=9, page="a")
    services.submit(game.player, now, seen=now.revision)
    with pytest.raises(Refusal, match="has changed since"):
        services.approve(game.storyteller, read, seen=read.revision)
    services.discard(game.player, read)
    with pytest.raises(Refusal, match="discarded"):
        services.approve(game.storyteller, read, seen=read.revision)


def test_a_storyteller_approves_her_own_only_when_she_is_the_only_one(game):
    approve(game, submitted(game, game.storyteller))
    assert game.last_entry().own_character
    other = game.member("second", Role.STORYTELLER)
    draft = submitted(game, game.storyteller, name="Bea")
    assert waiting_for(game.storyteller) == [] and len(waiting_for(other)) == 1
    with pytest.raises(Refusal, match="another storyteller"):
        approve(game, draft)
    with pytest.raises(Refusal, match="Only a storyteller"):
        approve(game, draft, game.narrator)
    assert approve(game, draft, other).player == game.storyteller


def test_a_storytellers_guided_character_needs_no_submitting(game):
    game.member("second", Role.STORYTELLER)
    assert approve(game, written(game, game.storyteller, for_staff=True)).player is None
    with pytest.raises(Refusal):
        services.begin(game.player, for_staff=True)


@pytest.mark.parametrize("hidden", [{"revealed": False}, {"known_as": "The Widow"}])
def test_a_hidden_name_is_never_given_away_to_a_player(game, hidden):
    game.character("Nell", player=None, **hidden)
    draft = submitted(game)
    url = game.url("draft", draft.pk)
    assert "has this name" not in game.client(game.player).get(url).text
    assert "has this name" in game.client(game.storyteller).get(url).text
    with pytest.raises(Refusal, match="already called Nell"):
        approve(game, draft)
    assert approve(game, draft, name="Nell Ames").name == "Nell Ames"


def test_a_name_in_public_use_is_refused_at_once(game):
    game.character("Ada", known_as="nell")
    with pytest.raises(Refusal, match="already goes by Nell"):
        submitted(game)


def test_drafts_are_limited(game):
    for _ in range(services.MOST_DRAFTS):
        services.begin(game.player)
    with pytest.raises(Refusal, match="discard one"):
        services.begin(game.player)


def test_two_tabs_do_not_silently_overwrite_each_other(game):
    client, draft = game.client(game.player), services.begin(game.player)
    who, virtues = (game.url("draft_step", draft.pk, step) for step in ("who", "virtues"))
    first, second, third = (form_on(client.get(url)) for url in (who, who, virtues))

    # The same page may send again and again without hearing back.
    for name in ("Ne", "Nell"):
        client.post(who, first | {"name": name})
    assert "another tab" in words(client.post(who, second | {"name": "Bea"}))
    client.post(virtues, third | {"virtues:Courage": 4})
    assert fresh(draft).picks == {"name": "Nell", "virtues:Courage": 4}

    client.post(who, second | {"name": "Bea", "insist": "on"})
    assert fresh(draft).picks["name"] == "Bea"
    assert "another tab" in words(client.post(who, first | {"name": "Nella"}))


def test_every_step_sent_back_untouched_changes_nothing(either):
    draft = written(either, **{"flaws:Lame": 1, "willpower": 1, "specialty.Brawl": "Boxing"})
    client = either.client(either.player)
    for step in ("who", "attributes", "abilities", "disciplines", "backgrounds", "virtues"):
        fill(client, either.url("draft_step", draft.pk, step))
    for step in ("flaws", "finishing"):
        fill(client, either.url("draft_step", draft.pk, step))
    assert (fresh(draft).picks, fresh(draft).revision) == (draft.picks, draft.revision)


def test_a_trait_that_the_rules_no_longer_have_can_be_cleared(game):
    draft, client = written(game, **{"backgrounds:Yacht": 1}), game.client(game.player)
    url = game.url("draft_step", draft.pk, "backgrounds")
    assert "Yacht is not in this chronicle" in words(client.get(url))
    assert "Yacht" not in words(fill(client, url, **{"backgrounds:Yacht": 0}))


def test_the_fixed_address_leads_a_player_to_guided_creation(game):
    client = game.client(game.player)
    assert "Begin a character" in words(client.get(game.url("new_character")))
    page = post(client, game.url("begin_draft"), {"whose": "mine"}, follow=True)
    assert "Who she is" in words(page) and Draft.objects.get().author == game.player


def test_a_dealt_character_is_made_exactly_as_previewed(either):
    client, url = either.client(either.storyteller), either.url("quick_character")
    page = client.get(url, {"template": "Elder", "clan": "Nosferatu"})
    shown = {(key, name): n for key, name, n in page.context["form"].initial["seen"]["traits"]}
    client.post(url, form_on(page))
    made = Character.objects.get()
    assert (made.player, made.clan, made.generation, made.revealed) == (None, "Nosferatu", 7, False)
    assert traits_of(made) == shown and either.differences() == []


def test_each_predator_type_says_what_she_will_hunt_with(game):
    page = words(game.client(game.player).get(game.url("draft_step", written(game).pk, "who")))
    assert "Alleycat Strength + Brawl" in page
    assert "Farmer Wits + Animal Ken, for animal blood" in page
