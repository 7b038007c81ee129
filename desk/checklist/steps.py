"""The steps to a first game, each ticked from what the chronicle holds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from chronicle import clock
from chronicle.figures import counted
from chronicle.models import Entry, Member, Role, System
from desk.games.models import Game, Stage
from desk.grapevine.lists import suits
from desk.imports.models import BUSY, Claimant, ImportStage
from desk.imports.reading import imports_for
from downtime.models import Town
from karma.chapters.reading import chapters_of
from sheets.characters.reading import characters_for

PLAYED = {"stage__in": (Stage.OPEN, Stage.ENDED), "opened_at__isnull": False}
SEATED = {"player__active": True, "player__role": Role.PLAYER}


class OtherWay(NamedTuple):
    question: str
    label: str
    url: str


@dataclass(frozen=True)
class Step:
    title: str
    why: str
    url: str
    done: bool
    # What it is called once it is done.
    achieved: str
    otherwise: OtherWay | None = None
    skip_label: str = "Skip"
    key: str = ""
    skipped: bool = False

    @property
    def is_left(self) -> bool:
        return not (self.done or self.skipped)


def _types(me: Member) -> Step | None:
    if not (lore := me.chronicle.book.supernatural):
        return None
    return Step(
        "Enter your supernatural types",
        "None come with the rulebook, and players choose from them and their Disciplines.",
        me.url("rules_chapter", "supernatural"),
        bool(lore.types),
        "Your types are entered",
    )


def _characters(me: Member) -> Step:
    files = "Grapevine files and spreadsheets" if suits(me.chronicle.book) else "Spreadsheets"
    step = Step(
        "Bring your game in",
        f"{files} save retyping the sheets. You see a preview first.",
        me.url("imports"),
        characters_for(me).exists(),
        "You have characters",
        OtherWay("No file?", "Make a character", me.url("new_character")),
    )
    unfinished = (*BUSY, ImportStage.ASKING, ImportStage.PREVIEWED)
    begun = imports_for(me).filter(stage__in=unfinished).values_list("pk", "filename").last()
    if step.done or not begun:
        return step
    why = f"Nothing from {begun[1]} is in the chronicle until it is confirmed and taken in."
    return replace(
        step, title="Finish bringing your game in", why=why, url=me.url("import", begun[0])
    )


def _town(me: Member) -> Step | None:
    chronicle = me.chronicle
    if not (chronicle.has_holdings or System.HUNTING in chronicle.systems):
        return None
    return Step(
        "Lay out the town",
        "Characters need somewhere to go between games. Penance is ready to use.",
        me.url("rounds" if chronicle.has_holdings else "town_editor"),
        Town.rows_of(chronicle.pk).exists(),
        "The town is laid out",
    )


def _pace(me: Member) -> Step:
    chronicle = me.chronicle
    now = (
        f"Nights turn by themselves at {chronicle.turn_hour:02}:00, {chronicle.time_zone} time, "
        "even before anyone plays."
        if chronicle.automatic
        else "No night passes until you turn it. A schedule can do that for you."
    )
    changes = Entry.objects.filter(chronicle=chronicle, action="chronicle.settings", reversal=None)
    return Step(
        "Choose the pace of nights",
        now,
        me.url("settings"),
        changes.exists(),
        "Nights turn by themselves" if chronicle.automatic else "Nights turn by hand",
        skip_label="Keep it",
    )


def _claims(me: Member) -> Step | None:
    named = Claimant.objects.filter(chronicle=me.chronicle, revoked=False)
    if not (claimed := list(named.values_list("member", flat=True))):
        return None
    left = sum(not member for member in claimed)
    return Step(
        "Send the claim links",
        f"{counted(left, 'player')} from your file can join by a link and take their sheets.",
        me.url("claim_links"),
        not left,
        "The sheets are claimed",
    )


def _invitations(me: Member) -> Step:
    chronicle = me.chronicle
    links = chronicle.invitations.filter(
        role=Role.PLAYER, revoked=False, expires_at__gt=clock.now()
    )
    return Step(
        "Invite your players",
        "Your link is made, and nobody has joined by it yet. Send it to them."
        if links.exists()
        else "Nobody gets in without a link, and one does for all of them.",
        me.url("members"),
        chronicle.members.filter(active=True, role=Role.PLAYER).exists(),
        "Players have joined",
    )


def _seats(me: Member) -> Step:
    by_hand = OtherWay("Already has a sheet?", "Open it and press Edit", me.url("roster"))
    return Step(
        "Put a sheet in a player's hands",
        "Approve a character that she makes, or name her as the player of one of yours.",
        me.url("drafts"),
        characters_for(me).filter(**SEATED).exists(),
        "A player has her sheet",
        by_hand if characters_for(me).exists() else None,
    )


def _chapter(me: Member) -> Step | None:
    chronicle = me.chronicle
    if System.KARMA not in chronicle.systems or not chronicle.book.karma.uses_tokens:
        return None
    return Step(
        "Start the story's first chapter",
        "Players are dealt their tokens when it begins.",
        me.url("karma"),
        chapters_of(chronicle.pk).exists(),
        "The story has begun",
    )


def _calendar(me: Member) -> Step:
    games = Game.objects.filter(chronicle=me.chronicle)
    return Step(
        "Put your first game on the calendar",
        "Players see when and where, and say whether they are coming.",
        me.url("new_game"),
        (games.filter(stage=Stage.PLANNED) | games.filter(**PLAYED)).exists(),
        "A game is on the calendar",
    )


def _doors(me: Member) -> Step:
    games = Game.objects.filter(chronicle=me.chronicle)
    coming = games.filter(stage=Stage.PLANNED).order_by("starts").first()
    return Step(
        "On the night, open the doors",
        "Check players in at the door, run the game from the desk, and close with Session's End.",
        me.url("game", coming.pk) if coming else me.url("games"),
        games.filter(**PLAYED).exists(),
        "The doors have opened",
    )


# In the order of doing. The keys of skipped steps are stored.
STEPS: dict[str, Callable[[Member], Step | None]] = {
    "types": _types,
    "characters": _characters,
    "town": _town,
    "pace": _pace,
    "claims": _claims,
    "invitations": _invitations,
    "seats": _seats,
    "chapter": _chapter,
    "calendar": _calendar,
    "doors": _doors,
}
