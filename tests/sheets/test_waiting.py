"""Signs, which spare a page from asking every subject what waits."""

import pytest

from chronicle.members.access import STORYTELLERS
from chronicle.models import Notice
from chronicle.notices.services import Word, tell, unread_count
from chronicle.prepared import HERE, ME
from sheets.waiting import Sources, Waiting, when


@pytest.fixture
def asked():
    return []


@pytest.fixture
def sources(asked):
    def finder(name):
        def find(member):
            asked.append(name)
            return [Waiting(name, "", "")]

        return find

    hers = when(Notice.objects.filter(member=ME, text="Ring"))
    anyones = when(Notice.objects.filter(member__chronicle=HERE, text="Ring"), STORYTELLERS)
    return Sources(hers(finder("hers")), Sources(anyones(hers(finder("either")))))


def test_one_query_learns_that_nothing_waits(game, sources, asked, django_assert_num_queries):
    storyteller = game.storyteller
    with django_assert_num_queries(1):
        assert (sources(storyteller), asked) == ([], [])


def test_signs_are_read_afresh_for_each_member_in_her_role(game, live_game, sources):
    assert sources(game.player) == []
    tell([Word(game.player.pk, "Ring")])
    members = (game.player, game.storyteller, game.narrator, live_game.storyteller)
    found = [[each.what for each in sources(member)] for member in members]
    assert found == [["hers", "either"], ["either"], [], []]


def test_a_source_is_asked_once_and_only_when_it_is_reached(game, sources, asked):
    tell([Word(game.storyteller.pk, "Ring")])
    in_turn = sources.in_turn(game.storyteller)
    assert (next(in_turn).what, asked) == ("hers", ["hers"])
    assert (len(list(in_turn)), asked) == (1, ["hers", "either"])


def test_staff_notices_are_not_counted_in_a_players_view(game):
    narrator = game.narrator
    before = unread_count(narrator)
    tell([Word(narrator.pk, "For her"), Word(narrator.pk, "For staff", for_staff=True)])
    assert unread_count(narrator) == before + 2
    narrator.view_as_player()
    assert unread_count(narrator) == before + 1
