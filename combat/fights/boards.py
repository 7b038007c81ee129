"""The live part of a fight's pages, drawn once for each audience."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import islice
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from chronicle.models import Member
from chronicle.push.publishing import Update, publish
from combat.fights.armoury import armoury
from combat.fights.cards import card_of
from combat.fights.engines import KITS, scene_of
from combat.fights.from_sheets import bring_up_to_date
from combat.fights.models import Fight
from combat.fights.reading import lines, standing, told, viewer_of
from combat.fights.staging import Extras, Sight
from combat.tracker.rules.log import Viewer
from sheets.models import Coterie

NARRATOR, ONLOOKER, SCREEN, OUTSIDE = "narrator", "onlooker", "screen", "outside"
STEPS_READ = 60
LINES_SHOWN = 14
# Kinds of line that the call already says, or that are only working.
HEADINGS = ("heading", "phase", "dice", "overruled")


def audience_of(viewer: Viewer) -> str:
    if viewer.runs:
        return NARRATOR
    return f"player{viewer.member_id}" if viewer.member_id else ONLOOKER


def audiences(member: Member) -> list[str]:
    return [audience_of(viewer_of(member)), OUTSIDE]


class Board:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.scene = fight, scene_of(fight)
        if not self.scene.over:
            bring_up_to_date(fight.chronicle, self.scene)
        self.address = reverse("fight", args=[fight.chronicle.slug, fight.pk])
        self.recent = told(standing(fight)[:STEPS_READ], self.scene)

    @cached_property
    def coteries(self) -> list[tuple[int, str]]:
        found = Coterie.objects.filter(chronicle=self.fight.chronicle).order_by("name")
        return list(found.values_list("pk", "name"))

    def html(self, viewer: Viewer) -> str:
        return render_to_string("combat/board.html", self._context(viewer))

    def screen(self) -> str:
        return render_to_string("combat/screen_board.html", self._context(Viewer()))

    def everyone(self) -> Update:
        players = {each.who.player_id for each in self.scene.fighters} - {None}
        viewers = [Viewer(runs=True), Viewer(), *(Viewer(member_id=pk) for pk in players)]
        parts = {audience_of(viewer): self.html(viewer) for viewer in viewers}
        parts |= {SCREEN: self.screen(), OUTSIDE: render_to_string("combat/outside.html")}
        return Update(self.fight.version, parts)

    def _context(self, viewer: Viewer) -> dict[str, Any]:
        fight, scene, chronicle = self.fight, self.scene, self.fight.chronicle
        sight = Sight(chronicle.book, scene, viewer)
        stage = KITS[fight.engine].stage(sight)
        cards = [card_of(sight, her, stage.cards.get(her.id, Extras())) for her in sight.seen]
        events = (event for step in self.recent for event in reversed(step.events))
        log = (line for event in events for line in lines(scene, viewer, [event]))
        said = (lines(scene, viewer, step.events) for step in self.recent)
        context = {
            "root": f"/c/{chronicle.slug}/",
            "here": self.address,
            "runs": viewer.runs,
            "over": scene.over,
            "alone": scene.alone,
            "round": scene.round,
            "round_stamp": scene.round_stamp,
            "stage": stage,
            "own": [] if viewer.runs else [card for card in cards if card.known],
            "cards": [card for card in cards if viewer.runs or not card.known],
            "log": list(islice(log, LINES_SHOWN)),
            "latest": " ".join(
                t for t, kind in next(filter(None, said), []) if kind not in HEADINGS
            ),
            **stage.parts,
        }
        return context | self._for_staff(sight) if viewer.runs else context

    def _for_staff(self, sight: Sight[Any]) -> dict[str, Any]:
        context: dict[str, Any] = {
            "moment_stamp": self.scene.moment_stamp,
            "suggest": reverse("suggest", args=[self.fight.chronicle.slug]),
            "coteries": self.coteries,
            "kinds": list(sight.book.fights.extras),
        }
        if sight.book.combat and not self.scene.over:
            context["armoury"] = list(armoury(self.fight.chronicle))
        if self.recent:
            said = lines(self.scene, sight.viewer, self.recent[0].events)
            context["last"] = {"id": self.recent[0].id, "text": said[0][0] if said else ""}
        return context


_pushed: ContextVar[dict[int, Update] | None] = ContextVar("pushed_boards", default=None)


def tell_everyone(fight: Fight) -> None:
    def draw() -> Update:
        update = Board(fight).everyone()
        if (pushed := _pushed.get()) is not None:
            pushed[fight.pk] = update
        return update

    publish(reverse("fight_stream", args=[fight.chronicle.slug, fight.pk]), draw)


@contextmanager
def answering() -> Iterator[None]:
    """Around one command, so that `answer` can use the boards that it has just pushed."""
    token = _pushed.set({})
    try:
        yield
    finally:
        _pushed.reset(token)


def answer(fight: Fight, viewer: Viewer) -> str:
    """Drawing hers again would keep the interpreter from the streams, just as they send."""
    update = (_pushed.get() or {}).get(fight.pk)
    if update and update.version == fight.version and audience_of(viewer) in update.parts:
        return update.parts[audience_of(viewer)]
    return Board(fight).html(viewer)
