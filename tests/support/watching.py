"""All that a player is sent of a fight, so that two fights can be compared."""

import re
from itertools import zip_longest

from chronicle import clock
from chronicle.models import Entry
from combat.fights import boards
from combat.fights.boards import Board
from tests.guards.house import undone
from tests.support.game import fresh

TOKEN = re.compile(r'\b[0-9a-f]{12,}\b|(?<=name="at" value=")\w+')
# In an address, and in the fields that name a step or the newest notice. A random token may
# happen to be all digits, but it is longer than any of these. A bout's stamp in `at` is not.
ROW_ID = re.compile(
    r"(?<=/)\d{1,9}(?=/)|(?<=[Ee]ntry )\d+|"
    r'(?:(?<=type="hidden" name=)|(?<=<button name=))"(?!at")\w+" value="\d{1,9}"'
)
KEY = re.compile(r'(name="(?:once|csrfmiddlewaretoken)" value=|X-CSRFToken": ?)"\w+"')


def normal(html):
    """Ids are numbered as they appear, so one too many still shows."""
    seen = {}
    html = ROW_ID.sub("N", KEY.sub("", html))
    return TOKEN.sub(lambda found: f"id{seen.setdefault(found[0], len(seen))}", html)


class Watcher:
    """All that reaches Ada's player and the shared screen."""

    def __init__(self, game, ada):
        self.game, self.ada, self.client, self.seen = game, ada, game.client(ada.player), []

    def pushed(self, ring):
        parts = Board(fresh(ring.fight)).everyone().parts
        for audience in (*boards.audiences(self.ada.player), boards.ONLOOKER, boards.SCREEN):
            self.seen.append(normal(parts[audience]))

    def browses(self, ring):
        game = self.game
        urls = [ring.url(name) for name in ("fight", "fight_log", "fight_screen", "fight_stream")]
        urls += [f"{ring.url('fight_stream')}?screen", *map(game.url, ("fights", "home", "inbox"))]
        hers = Entry.objects.filter(lines__character_id=self.ada.pk).latest("pk")
        urls += [game.url("history", self.ada.pk), game.url("her_entry", self.ada.pk, hers.pk)]
        urls.append(game.url("blood", self.ada.pk))
        for url in urls:
            page = self.client.get(url)
            assert page.status_code == 200, url
            self.seen.append(normal(page.text))
        self.seen.append(normal(str(ring.send(self.client, {"do": "Begin"}))))

    def follows(self, ring, *steps):
        for do, given in steps:
            ring.do(do, **given)
            self.pushed(ring)


def twins_of(game, ada):
    """Plays a story once for each value, and returns what was seen each time."""
    other = game.member("other")

    def play(story, *values):
        seen = []
        with clock.stopped_at(clock.now()):
            for value in values:
                with undone():
                    watcher = Watcher(game, ada)
                    story(watcher, other, value)
                    seen.append(watcher.seen)
        return seen

    return play


def assert_alike(first, *others):
    for other in others:
        for n, (one, two) in enumerate(zip(first, other, strict=True)):
            differing = [p for p in zip_longest(one.split("<"), two.split("<")) if p[0] != p[1]]
            assert not differing, (n, differing[:3])
