import pytest

from chronicle.journal.reversal import reverse
from chronicle.models import Notice
from chronicle.refusal import Refusal
from karma.transformation.models import Source
from karma.transformation.reading import rewards_for
from karma.transformation.rewards import give_reward
from karma.transformation.rules import Portion
from karma.transformation.services import transform
from salon.status.models import Act
from sheets.characters.reading import traits_of
from sheets.characters.services import Version, edit_character, version_of
from sheets.models import Creature
from sheets.vitals.services import blood_limit
from tests.support.game import Game, fresh, post
from tests.support.karma import with_lore

POTENCY = ("potency", "Potency")
GRAVE = ("elder", "Refuse the Grave")
LOOSE_CANNON = ("obligations", "Reputation (Dangerous loose cannon)")


@pytest.fixture
def game(karmic_game):
    yield with_lore(karmic_game)
    assert not karmic_game.differences()


@pytest.fixture
def ada(game):
    return game.character(clan="Drowned", traits={POTENCY: 1})


def give(game, *shares, **how):
    give_reward(game.storyteller, Source.ELDER, "The Ifrit", shares, reason="Drunk dry", **how)
    return game.last_entry()


def test_several_share_one_reward_in_one_entry_and_it_reverses_whole(game, ada):
    bea = game.character("Bea", player=game.member("other"), traits={POTENCY: 1})
    before = traits_of(ada), traits_of(bea)
    entry = give(
        game,
        (ada, Portion(potency=2, respect=True)),
        (bea, Portion(elder=(GRAVE[1],), notoriety=True)),
    )
    assert traits_of(ada) == before[0] | {POTENCY: 3, ("status", "Status"): 1}
    assert traits_of(bea) == before[1] | {GRAVE: 1, LOOSE_CANNON: 1}
    assert (fresh(ada).blood, blood_limit(game.chronicle.book, ada)) == (13, 19)
    assert not entry.override
    reverse(game.storyteller, entry, reason="A dream")
    assert (traits_of(ada), traits_of(bea)) == before
    assert not rewards_for(game.storyteller)


def test_a_player_sees_her_own_share_and_the_court_does_not_hear_how(game, ada):
    bea = game.character("Beatrix", player=game.member("other"))
    give(game, (ada, Portion(potency=1, respect=True)), (bea, Portion(elder=(GRAVE[1],))))
    page = game.client(game.player).get(game.url("transformations")).content.decode()
    assert "+1 Potency" in page
    assert "Beatrix" not in page
    assert GRAVE[1] not in page
    assert not rewards_for(game.member("third"))
    assert Notice.objects.filter(member=game.player, text__contains="From The Ifrit").exists()
    assert "Drunk" not in Act.objects.get(character=ada).why


@pytest.mark.parametrize(
    ("portion", "refusal"),
    [
        (Portion(), "share is empty"),
        (Portion(elder=("Squall",)), "Squall is not an Elder Discipline"),
        (Portion(potency=10), "Potency 11, and the limit is 10"),
    ],
)
def test_a_bad_share_refuses_the_whole_reward(game, ada, portion, refusal):
    bea = game.character("Bea")
    with pytest.raises(Refusal, match=refusal):
        give(game, (bea, Portion(potency=1)), (ada, portion))
    assert POTENCY not in traits_of(bea)


def test_a_narrator_gives_none_and_nobody_learns_a_discipline_twice(game, ada):
    share = (ada, Portion(elder=(GRAVE[1],)))
    with pytest.raises(Refusal, match="Only a storyteller"):
        give_reward(game.narrator, Source.TOME, "A book", [share], reason="Read")
    give(game, share)
    with pytest.raises(Refusal, match="has yet to learn"):
        give(game, share)


def test_a_mortal_takes_power_only_by_override_and_keeps_it_when_transformed(game):
    ada = game.character(kind=Creature.MORTAL)
    with pytest.raises(Refusal, match="Ada is mortal"):
        give(game, (ada, Portion(potency=2)))
    assert give(game, (ada, Portion(potency=2)), override=True).override
    transform(game.storyteller, ada, "Drowned", "Hunger", reason="At last")
    assert (traits_of(ada)[POTENCY], fresh(ada).blood) == (2, 16)


def test_her_transformation_cannot_be_reversed_from_under_a_reward(game):
    ada = game.character(kind=Creature.MORTAL)
    transform(game.storyteller, ada, "Drowned", "Hunger", reason="Went under")
    transformation = game.last_entry()
    give(game, (ada, Portion(elder=(GRAVE[1],))))
    with pytest.raises(Refusal, match="relies on this"):
        reverse(game.storyteller, transformation, reason="No")


def test_the_form_previews_each_share_and_keeps_what_was_typed(game, ada):
    client, url = game.client(game.storyteller), f"{game.url('story_reward')}?who={ada.pk}"
    assert b"+1: Potency 2, reserve up to 16" in client.get(url).content
    form = {"source": "tome", "name": "The Tide Tables", "reason": "Read aloud"}
    refused = post(client, url, form).content
    assert b"share is empty" in refused
    assert b"The Tide Tables" in refused
    post(client, url, form | {f"potency_{ada.pk}": 1, f"elder_{ada.pk}": GRAVE[1]})
    assert (traits_of(ada)[POTENCY], traits_of(ada)[GRAVE]) == (2, 1)
    assert client.get(f"{url}&who=0").status_code == 404
    for member in (game.narrator, game.auditor, game.player):
        assert post(game.client(member), url, form).status_code == 403


@pytest.mark.parametrize("gain", [{POTENCY: 2}, {GRAVE: 1}])
def test_the_sheet_editor_gives_them_only_by_override(game, ada, gain):
    seen = version_of(ada)
    wanted = Version(seen.details, seen.traits | gain)
    with pytest.raises(Refusal, match="Only the story gives"):
        edit_character(game.storyteller, ada, wanted, seen=seen, reason="Because")
    edit_character(game.storyteller, ada, wanted, seen=seen, override=True, reason="Because")
    assert game.last_entry().override


def test_the_pages_vanish_from_a_rulebook_with_nothing_supernatural_to_become(db):
    game = Game(systems=["karma"])
    client, ada = game.client(game.storyteller), game.character()
    for url in (
        game.url("transformations"),
        game.url("story_reward"),
        game.url("transform", ada.pk),
    ):
        assert client.get(url).status_code == 404
