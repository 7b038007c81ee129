from random import Random

import pytest

from chronicle.models import Member
from desk.demo.sundown import chapters
from desk.demo.sundown.cast import Company
from karma.chapters.models import Stage
from karma.chapters.reading import current_chapter, hidden_for, loose_gains
from tests.support.game import Game


@pytest.mark.parametrize("systems", [["karma"], []])
def test_karma_is_in_the_navigation_only_while_it_is_on(db, systems):
    game = Game(book="karmic", systems=systems)
    for member, page in ((game.player, "roster"), (game.storyteller, "games")):
        for name in (page, "home", "more"):
            html = game.client(member).get(game.url(name)).text
            assert (f'href="{game.url("karma")}"' in html) == bool(systems), name


def test_the_demos_chapters_can_be_played_by_one(karmic_game):
    game = karmic_game
    company = Company(game.storyteller, game.narrator, [(game.player, game.character())])
    chapters.first(company, Random(1))
    assert not loose_gains(game.chronicle.pk).exists()
    chapters.second(company, Random(1))
    chapter = current_chapter(game.chronicle.pk)
    assert (chapter.number, chapter.stage) == (2, Stage.ENDING)
    assert {each.pencil for each in loose_gains(game.chronicle.pk)} == {True, False}
    assert hidden_for(game.storyteller).count() == 1
    assert not game.differences()


def test_staff_are_led_to_what_each_character_used_unless_shut_out_of_her(troupe):
    game = troupe.game
    cast = [troupe.ada, troupe.bea, game.character("Cy")]
    Member.objects.filter(pk=game.narrator.pk).update(shut_characters=[troupe.bea.pk])

    def offered(member):
        html = game.client(member).get(game.url("karma")).text
        return [her.name for her in cast if f'href="{game.url("karma_used", her.pk)}"' in html]

    assert offered(game.storyteller) == offered(game.auditor) == ["Ada", "Bea", "Cy"]
    assert offered(game.narrator) == ["Ada", "Cy"]
    assert offered(troupe.bea.player) == ["Bea"]
