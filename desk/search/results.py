"""Asking each source, and drawing what it found."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

from chronicle.models import Member
from desk.search import people, reference, story, town
from desk.search.rules import Query
from desk.search.seeking import Hit, Seeking

# How many of each kind are shown among the others, and how many when it is asked for alone.
FEW, MANY = 5, 100

KINDS: dict[str, tuple[str, Callable[[Seeking], list[Hit]]]] = {
    "pages": ("Pages", reference.pages),
    "characters": ("Characters", people.characters),
    "coteries": ("Coteries", people.coteries),
    "members": ("Members", people.members),
    "traits": ("Traits", people.traits),
    "offices": ("Offices", town.offices),
    "places": ("Sites and fiefs", town.places),
    "cards": ("Item cards", people.cards),
    "plots": ("Plots", story.plots),
    "secrets": ("Secrets", story.secrets),
    "notes": ("Staff notes", people.notes),
    "diaries": ("Diaries", story.diaries),
    "actions": ("Actions and answers", town.actions),
    "boons": ("Boons", town.boons),
    "rumours": ("Rumours", town.rumours),
    "games": ("Games", story.games),
    "fights": ("Fights", story.fights),
    "announcements": ("Announcements", story.announcements),
    "equipment": ("Equipment", people.equipment),
    "rules": ("Rules", reference.rules),
}


@dataclass(frozen=True)
class Row:
    url: str
    title: SafeString
    about: SafeString
    snippet: SafeString


@dataclass(frozen=True)
class Group:
    kind: str
    heading: str
    rows: list[Row]
    has_more: bool


def search(me: Member, query: Query, kind: str = "") -> list[Group]:
    if query.is_too_short:
        return []
    shown, groups = MANY if kind else FEW, []
    seek = Seeking(me, query, most=shown + 1)
    for key, (heading, source) in KINDS.items():
        if kind in ("", key) and (hits := source(seek)):
            rows = [_row(query, hit) for hit in hits[:shown]]
            groups.append(Group(key, heading, rows, has_more=len(hits) > shown))
    return groups


def _row(query: Query, hit: Hit) -> Row:
    texts = (hit.title, hit.about, query.snippet(*hit.texts))
    return Row(hit.url, *(_marked(query, text) for text in texts))


def _marked(query: Query, text: str) -> SafeString:
    return SafeString(
        "".join(
            f"<mark>{escape(run)}</mark>" if is_word else escape(run)
            for run, is_word in query.runs(text)
        )
    )
