"""A narrator who runs one brawl after another, each between two players on their own phones."""

import json
import re
import secrets
from collections.abc import Sequence
from itertools import cycle
from threading import Event
from urllib.parse import parse_qs

from benchmarks.soak.forms import forms_in
from benchmarks.soak.phone import Phone
from benchmarks.soak.record import Act, Kind, Outcome
from benchmarks.soak.waiting import Stuck

MOST_LOOKS = 24
TAP_SECONDS = 0.7
# The buttons that each looks for, in order of preference.
PLAYERS = ("RollDamage", "Defend", "Attack", "EndTurn")
NARRATORS = ("Confirm",)


def run_fights(narrator: Phone, players: Sequence[Phone], truce: Event) -> None:
    """The schedule waits for a fight, so `truce` ends this one and keeps the next from starting."""
    cast = cycle(players)
    while not narrator.record.closing.wait(TAP_SECONDS):
        if not truce.is_set():
            Brawl(narrator).run([next(cast), next(cast)], truce)


class Brawl:
    """Its taps go one at a time, so the nth that is acknowledged must be the fight's nth step."""

    def __init__(self, narrator: Phone) -> None:
        self.narrator, self.steps = narrator, 0
        path = narrator.member.url("fights")
        form = next(each for each in forms_in(narrator.read(path)) if "once" in each.hidden)
        key = form.hidden["once"]
        self.pk = narrator.submit(Kind.SCENE, (key,), path, form, r"/(\d+)/$", name=key).row
        if not self.pk:
            raise Stuck("A narrator could not start a fight.")
        self.path = narrator.member.url("fight", self.pk)

    def run(self, fighters: list[Phone], truce: Event) -> None:
        narrator, closing = self.narrator, self.narrator.record.closing
        invitation = re.findall(r"/c/\w+/combat/join/[\w-]+/", narrator.read(self.path))[0]
        for phone in fighters:
            if form := phone.form(invitation, having="once"):
                mark = (self.pk, self.steps, "Enter")
                self._count(phone.submit(Kind.TAP, mark, invitation, form, f"{self.path}$"))
        self._tap(narrator, narrator.read(self.path), ["Begin"])
        phones = cycle([*fighters, narrator])
        phone, board = narrator, None
        for _ in range(MOST_LOOKS):
            if truce.is_set() or closing.is_set():
                break
            if not board:
                phone = next(phones)
                board = phone.read(self.path)
            if board := self._tap(phone, board, NARRATORS if phone is narrator else PLAYERS):
                closing.wait(TAP_SECONDS)
        self._end()

    def _end(self) -> None:
        # An exchange that is under way has to be called off first.
        for _ in range(MOST_LOOKS):
            board = self.narrator.read(self.path)
            if not self._tap(self.narrator, board, ["CallOff", "End"]):
                break
        if 'value="End"' in board:
            raise Stuck(f"Fight {self.pk} could not be ended.")

    def _tap(self, phone: Phone, board: str, wanted: Sequence[str]) -> str | None:
        """The board that answers her tap. None if she had no such button, or was refused."""
        offered: dict[str, dict[str, str]] = {}
        for form in forms_in(board):
            for button in form.buttons:
                do = button.get("do") or parse_qs(button.get("with", "")).get("do", [""])[0]
                offered.setdefault(do, form.hidden | button)
        if not (do := next((each for each in wanted if each in offered), "")):
            return None
        kind = Kind.CONFIRM if do == "Confirm" else Kind.TAP
        act = Act(kind, phone.member.pk, secrets.token_hex(16), (self.pk, self.steps, do))
        reply = phone.send(
            act,
            self.path,
            offered[do] | {"once": act.key},
            lambda reply: not json.loads(reply.text)["refusal"],
            {"X-Live": "1", "X-CSRFToken": phone.cookies["csrftoken"]},
        )
        return str(json.loads(reply.text)["html"]) if self._count(act) else None

    def _count(self, act: Act) -> bool:
        taken = act.outcome == Outcome.ACKNOWLEDGED
        self.steps += taken
        return taken
