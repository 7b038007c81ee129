"""Noting who came where she had no right to be. Nobody is ever refused."""

from collections.abc import Iterable, Sequence

from django.urls import reverse

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry
from chronicle.notices.services import tell_staff
from downtime.ground.models import Trespass
from downtime.ground.reading import Standings, door_warning, standings
from downtime.town.models import Fief, Site
from sheets.models import Character


def note_hunts(
    entry: OpenEntry,
    hunts: Iterable[tuple[Character, Fief | None]],
    *,
    known: Standings | None = None,
) -> None:
    """Note poaching and unexpected guests, in the same queries however many hunted.

    `known` spares reading standings that the caller took under the same lock.
    """
    in_town = [(character, fief) for character, fief in hunts if fief]
    if not in_town:
        return
    known = known or standings(entry.chronicle, [character for character, _ in in_town])
    noted = [
        Trespass(
            character=character,
            fief=fief,
            holder_id=her.holder_id,
            night=entry.chronicle.night,
            poached=her.poaching,
            unexpected=her.unexpected,
        )
        for character, fief in in_town
        if (her := known.at(character.pk, fief.pk)).poaching or her.unexpected
    ]
    _note(entry, noted)


def note_round(entry: OpenEntry, character: Character, site: Site) -> None:
    if door_warning(entry.chronicle, character, site):
        night = entry.chronicle.night
        visit = Trespass(
            character=character, fief_id=site.fief_id, site=site, night=night, unexpected=True
        )
        _note(entry, [visit])


def _note(entry: OpenEntry, noted: Sequence[Trespass]) -> None:
    """Every visit is listed, but staff get one notice, of those that are new this month."""
    if not noted:
        return
    chronicle = entry.chronicle
    earlier = Trespass.objects.filter(
        chronicle=chronicle, stands=True, night__gte=chronicle.night.replace(day=1)
    )
    heard = set(earlier.values_list("character_id", "fief_id", "site_id", "poached"))
    entry.create_all(noted)
    news = [
        f"{each.character} {'poached in' if each.poached else 'was not expected at'} "
        f"{each.site or each.fief}"
        for each in noted
        if (each.character_id, each.fief_id, each.site_id, each.poached) not in heard
    ]
    if news:
        where = reverse("trespasses", args=[chronicle.slug])
        tell_staff(
            chronicle.pk,
            f"{listed(list(dict.fromkeys(news)))}.",
            where,
            about=[each.character_id for each in noted],
        )
