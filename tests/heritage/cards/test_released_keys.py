"""Games, vampires, finishes and decisions store keys, and are read with today's files."""

import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from heritage.campaign.book import the_story
from heritage.cards.box import the_box

RELEASED = tomllib.loads(Path(__file__).with_name("released_keys.toml").read_text("utf-8"))


@pytest.mark.parametrize("kind", [each.name for each in fields(the_box())])
def test_no_card_loses_its_key_and_a_new_key_is_listed(kind):
    released, present = set(RELEASED["cards"][kind].split()), set(getattr(the_box(), kind))
    assert not released - present, "Stored games need these. Put them back."
    assert not present - released, "Add these to released_keys.toml."


def test_each_mission_stays_in_its_game_and_each_option_in_its_chapter():
    story, released = the_story(), RELEASED["campaign"]
    assert [" ".join(sorted(game.missions)) for game in story.games] == released["games"]
    assert [" ".join(sorted(each.options)) for each in story.chapters] == released["decisions"]
