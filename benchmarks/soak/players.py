"""What a player does between games, and the storyteller who answers her."""

import re
from collections.abc import Callable
from random import Random

from benchmarks.soak.phone import Phone
from benchmarks.soak.record import Kind
from benchmarks.soak.world import World
from sheets.traits.display import trait_query

QUEUE_SECONDS = 4


class Player:
    """Where a page offers no form, as when she has already hunted, she does nothing."""

    def __init__(self, phone: Phone, character: int, world: World) -> None:
        self.phone, self.character, self.world = phone, character, world
        self.url, self.rng = phone.member.url, Random(character)
        # Each is bought once, so that an item names the act that bought it.
        self.unbought = self.rng.sample(world.wares, len(world.wares))

    def play(self, pause: float) -> None:
        habits: list[Callable[[], None]] = [self.make_round, self.hunt, self.ask, self.buy]
        turn = self.character
        while not self.phone.record.closing.wait(self.rng.uniform(0, 2 * pause)):
            habits[turn % len(habits)]()
            turn += 1

    def make_round(self) -> None:
        site = self.rng.choice(self.world.sites)
        path = self.url("site", site)
        if form := self.phone.form(path, having="difficulty"):
            self.phone.submit(Kind.ROUND, (self.character, site), path, form, r"round=(\d+)")

    def hunt(self) -> None:
        path = self.url("hunt")
        if form := self.phone.form(path, having="shown"):
            self.phone.submit(Kind.HUNT, (self.character,), path, form, r"hunt=(\d+)")

    def ask(self) -> None:
        path = self.url("trait", self.character) + trait_query(*self.rng.choice(self.world.traits))
        if form := self.phone.form(path, having="rating"):
            key = form.hidden["once"]
            self.phone.submit(Kind.ASK, (self.character, key), path, form, "/xp/$", note=key)

    def buy(self) -> None:
        if not self.unbought:
            return
        ware = self.unbought.pop()
        path = self.url("buy_item", self.character, ware)
        if form := self.phone.form(path, having="quoted"):
            self.phone.submit(Kind.BUY, (self.character, ware), path, form, "/items/$")


def answer_the_queue(teller: Phone) -> None:
    closing = teller.record.closing
    while not closing.wait(QUEUE_SECONDS):
        queue = teller.read(teller.member.url("queue"))
        for path, number in dict(re.findall(r'"([\w/]+/xp/requests/(\d+)/)"', queue)).items():
            if not closing.is_set() and (form := teller.form(path, having="price")):
                key = form.hidden["once"]
                mark = (int(number), key)
                teller.submit(Kind.APPROVE, mark, path, form, "/queue/$", act="approve", reason=key)
