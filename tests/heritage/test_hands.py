"""Whatever a player holds or arms, everyone else is sent exactly the same."""

import json
from functools import cache
from itertools import zip_longest

import pytest

from chronicle import clock
from chronicle.push import publishing
from heritage.cards.box import the_box
from heritage.engine.rules.state import Move
from heritage.matches import services
from heritage.matches.reading import place_of, recent_events, stamp_of
from heritage.table import boards
from tests.guards.house import body, undone
from tests.support.bot import Bot
from tests.support.game import fresh
from tests.support.heritage import a_match, any_move, heritage_game, move, play, rig, to_turn_of
from tests.support.watching import normal

READERS = ("rival", "onlooker", "storyteller", "auditor")


@pytest.fixture
def game(db):
    game = heritage_game()
    game.rival, game.onlooker = game.member("rival"), game.member("onlooker")
    game.match = to_turn_of(game.rival, a_match(game.player, game.rival), round=3)
    game.place = place_of(game.player, game.match)
    return game


def holding(game, *, reactions):
    """Deal her two reactions or two other schemes, and turn every deck over for the first."""
    schemes = the_box().schemes

    def change(state):
        seat = state.seats[game.place]
        hers = [*seat.hand, *seat.deck]
        hers.sort(key=lambda key: bool(schemes[key].reacts_to) != reactions)
        seat.hand, seat.deck, seat.armed = hers[:2], hers[2:], {}
        game.card = seat.hand[0]
        for deck in (state.deck, *(each.deck for each in state.seats)) if reactions else ():
            deck.reverse()

    return rig(game.match, change)


def received(game, who):
    member, match = getattr(game, who), game.match
    urls = [game.url(name) for name in ("heritage", "home", "inbox", "lineage")]
    urls += [game.url(name, match.pk) for name in ("heritage_match", "heritage_match_stream")]
    urls += [game.url(name, match.legacy_id) for name in ("legacy", "heritage_campaign")]
    urls += [f"{game.url('search')}?q=heritage"]
    urls += [game.url("audit")] if member.is_staff else []
    urls += [game.url("export_whole")] if member.is_storyteller else []
    client, seen = game.client(member), {}
    for url in urls:
        page = client.get(url)
        assert page.status_code == 200, url
        seen[url] = normal(body(page))
    bot = Bot(member)
    for path in listings():
        reply = bot.get(path)
        seen[path] = f"{reply.status_code} {normal(reply.text)}"
    assert seen["/me"].startswith("200")
    return seen


@cache
def listings():
    """Whatever the API will answer without being given an id."""
    paths = Bot().read("/openapi.json")["paths"]
    found = [path for path, verbs in paths.items() if "get" in verbs and "{" not in path]
    assert len(found) > 3
    return [path.removeprefix("/api/v1") for path in found]


def differing(one, two):
    pairs = ((url, zip_longest(one[url].split("<"), two[url].split("<"))) for url in one)
    return [(url, a, b) for url, parts in pairs for a, b in parts if a != b]


def test_her_hand_her_armed_reactions_and_the_decks_show_to_nobody_else(game):
    seen = []
    with clock.stopped_at(clock.now()):
        for reactions in (False, True):
            with undone():
                match = holding(game, reactions=reactions)
                if reactions:
                    move(game.player, match, Move("arm", game.card))
                seen.append({who: received(game, who) for who in (*READERS, "player")})
    for who in READERS:
        assert not differing(seen[0][who], seen[1][who])[:3], who
    # The control: the same reading does find the difference for her.
    assert differing(seen[0]["player"], seen[1]["player"])


def test_arming_leaves_a_rivals_page_fresh_and_her_own_stale(game):
    match = holding(game, reactions=True)
    rivals, arm = place_of(game.rival, match), Move("arm", game.card)
    stamps = stamp_of(match, rivals), stamp_of(match, game.place)
    after = move(game.player, match, arm)

    assert (after.version, after.changed_at) == (match.version, match.changed_at)
    assert recent_events(after, game.place, 1)[0].kind == "arm"
    for place in (rivals, None):
        assert recent_events(after, place, 3) == recent_events(match, place, 3)
    with pytest.raises(services.Stale):
        services.act(game.player, match, arm, stamp=stamps[1])
    services.act(game.rival, match, any_move(match), stamp=stamps[0])
    assert fresh(match).length == match.length + 2


def test_pushes_are_alike_for_all_but_her_and_arming_sends_them_none(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    sent = []
    monkeypatch.setattr(publishing, "_tell", lambda news: sent.append(news.update))
    with clock.stopped_at(clock.now()):
        for reactions in (False, True):
            match = holding(game, reactions=reactions)
            with django_capture_on_commit_callbacks(execute=True):
                boards.tell_everyone(match)
        with django_capture_on_commit_callbacks(execute=True):
            move(game.player, match, Move("arm", game.card))
    plain, other, armed = sent
    changed = [who for who in plain.parts if normal(plain.parts[who]) != normal(other.parts[who])]
    assert len(plain.parts) == 3
    assert len(changed) == 1
    assert list(armed.parts) == changed


def test_a_game_is_exported_only_once_it_has_ended_and_then_whole(game):
    def exported():
        return json.loads(body(game.client(game.storyteller).get(game.url("export_whole"))))

    tables = exported()["tables"]
    assert [tables[f"heritage.{name}"] for name in ("match", "chair", "step")] == [[], [], []]
    match = play(game.match)
    tables = exported()["tables"]
    assert tables["heritage.match"][0]["state"] == match.state
    assert len(tables["heritage.step"]) == match.length + 1
