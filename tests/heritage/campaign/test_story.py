from heritage.campaign.book import the_story
from heritage.cards.box import the_box
from heritage.engine.rules.row import ROW

STORY, BOX = the_story(), the_box()
SPOILS = [*STORY.deeds.values(), *STORY.chains.values(), *STORY.options.values()]


def test_there_are_seven_chapters_of_three_games_each_with_a_choice():
    assert [(len(each.games), len(each.options)) for each in STORY.chapters] == [(3, 2)] * 7
    assert len(STORY.options) == 14
    assert (STORY.games[0].year, STORY.games[-1].year) == ("1300", "Now")


def test_every_campaign_mission_comes_once_and_has_points_and_tags():
    coming = [key for game in STORY.games for key in game.missions]
    coming += [each.mission for each in STORY.options.values() if each.mission]
    claimed = [key for key, card in BOX.missions.items() if card.claim and card.fulfil]
    assert sorted(coming) == sorted(claimed) == sorted(STORY.deeds)
    assert all(each.points and each.tags for each in STORY.deeds.values())
    assert {tag for each in STORY.deeds.values() for tag in each.tags} == set(STORY.tags)


def test_a_chain_spans_games_and_depends_on_no_decision():
    game_of = {key: n for n, game in enumerate(STORY.games) for key in game.missions}
    for chain in STORY.chains.values():
        games = [game_of[key] for key in chain.missions]
        assert games == sorted(set(games))
        assert chain.power or chain.unlocks


def test_every_locked_card_has_one_way_into_the_game_and_goes_to_the_right_place():
    cards = BOX.characters | BOX.schemes | BOX.boons
    shared = [key for each in SPOILS for key in each.unlocks]
    own = [*(key for each in SPOILS for key in each.schemes), *STORY.favours.values()]
    assert sorted(shared + own) == sorted(key for key, card in cards.items() if card.locked)
    assert all(BOX.schemes[key].clan for key in shared if key in BOX.schemes)
    assert not any(BOX.schemes[key].clan for key in own)
    assert STORY.favours.keys() == BOX.clans.keys()


def test_the_harshest_decisions_leave_enough_characters_for_four_players():
    base = {key for key, card in BOX.characters.items() if not card.locked}
    assert {key for each in STORY.options.values() for key in each.removes} <= base
    most = sum(max(len(o.removes) for o in each.options.values()) for each in STORY.chapters)
    assert len(base) - most >= 4 * 10 + ROW
