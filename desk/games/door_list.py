"""The lists of who is at a game, built as strings: a template loop costs several times as much."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString
from django.utils.timezone import localtime

from chronicle.models import Member
from desk.games.arrivals import Arrival
from desk.games.models import Answer, Comer
from desk.games.people import Part, Person, seen_by


def rows(
    reader: Member, people: Iterable[Person], guests: Iterable[Arrival], door: str
) -> SafeString:
    form = f'<form method="post" action="{escape(door)}"'
    return SafeString(
        "".join(f'<li id="member-{each.pk}">{member(each, form)}</li>' for each in people)
        + "".join(f'<li id="guest-{each.pk}">{guest(reader, each, form)}</li>' for each in guests)
    )


def company(reader: Member, present: Iterable[Arrival], root: str) -> SafeString:
    """Each with the character whom the reader may know that she plays."""
    return SafeString(
        "".join(
            f'<li id="here-{each.pk}">{_comer(each, seen_by(reader, each), root)}</li>'
            for each in present
        )
    )


def _comer(arrival: Arrival, her: Part | None, root: str) -> str:
    name = escape(str(arrival))
    if her:
        visiting = " · visiting" if arrival.comer == Comer.VISITOR else ""
        sheet = f"{escape(root)}characters/{her.pk}/"
        return f'<a href="{sheet}">{escape(her.name)}<small>{name}{visiting}</small></a>'
    home = f" from {escape(arrival.home)}" if arrival.home and not arrival.member_id else ""
    return f"<div>{name}<small>{arrival.comes_as}{home}</small></div>"


def member(person: Person, form: str, keys: str = "") -> str:
    """`form` is its opening tag, left open. A live page posts it without any `keys`."""
    if not (here := person.here):
        return _outside(person, form, keys)
    changes = "".join(
        f'{form}>{keys}{_checking_in(person)}<button name="character" value="{her.pk}">'
        f"Change to {escape(her.name)}</button></form>"
        for her in person.characters
        if her.pk != here.character_id
    )
    return _inside(here, _playing(person.playing), f"{form}>{keys}", changes)


def guest(reader: Member, here: Arrival, form: str, keys: str = "") -> str:
    home = here.home and f" from {escape(here.home)}"
    about = f"{_playing(seen_by(reader, here))} · {here.comes_as.lower()}{home}"
    return _inside(here, about, f"{form}>{keys}")


def _playing(her: Part | None) -> str:
    return f" as {escape(her.name)}" if her else ""


def _outside(person: Person, form: str, keys: str) -> str:
    name, parts = escape(str(person)), person.characters
    about = (parts[0].name if len(parts) == 1 else person.staff_role, person.answered.lower())
    listed = "".join(f'<span class="listed">{escape(each)}</span>' for each in about if each)
    if len(parts) > 1:
        form += ' class="several"'
        buttons = "".join(
            f'<button name="character" value="{her.pk}"{_primary(person.chosen == her.pk)}>'
            f"In as {escape(her.name)}</button>"
            for her in parts
        )
    else:
        buttons = (
            f'<button name="character" value="{parts[0].pk if parts else ""}"'
            f'{_primary(person.answer == Answer.YES)} aria-label="Check in: {name}">'
            "Check in</button>"
        )
    return (
        f"<div><b>{name}</b><small>{listed}</small></div>\n"
        f"{form}>{keys}{_checking_in(person)}{buttons}</form>"
    )


def _inside(here: Arrival, about: str, form: str, changes: str = "") -> str:
    # Behind a fold, or a second tap on Check in would land on Undo.
    return (
        f'<details id="in-{here.pk}"><summary><span><b>{escape(str(here))}</b><small>'
        f'<span class="gold">✓ In at {localtime(here.at):%H:%M}</span>{about}</small></span>'
        f'<u>Change</u></summary><div class="row">\n{form}'
        '<input type="hidden" name="do" value="undo">'
        f'<button name="row" value="{here.pk}">Undo the check-in</button></form>\n'
        f"{changes}</div></details>"
    )


def _checking_in(person: Person) -> str:
    return (
        '<input type="hidden" name="do" value="check_in">'
        f'<input type="hidden" name="member" value="{person.pk}">'
    )


def _primary(is_so: bool) -> str:
    return ' class="primary"' if is_so else ""
