"""Who hears a rumour."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from chronicle.figures import listed


@dataclass(frozen=True)
class Aim:
    everyone: bool = False
    clans: tuple[str, ...] = ()
    coteries: tuple[int, ...] = ()
    characters: tuple[int, ...] = ()
    sphere: str = ""
    level: int = 1
    or_above: bool = True
    # She must fit the clans, the coteries and the sphere, where any one would otherwise do.
    narrow: bool = False

    @classmethod
    def stored(cls, values: Mapping[str, Any]) -> "Aim":
        terms: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in values.items()
        }
        return cls(**terms)


@dataclass(frozen=True)
class Listener:
    """A character as she truly is, whatever face she shows."""

    pk: int
    name: str
    player: str = ""
    clan: str = ""
    coterie_id: int | None = None
    coterie: str = ""
    asleep: bool = False
    influence: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Hearer:
    who: Listener
    because: tuple[str, ...]


def hearers(aim: Aim, listeners: Iterable[Listener]) -> list[Hearer]:
    return [Hearer(each, because) for each in listeners if (because := _reasons(aim, each))]


def _reasons(aim: Aim, her: Listener) -> tuple[str, ...]:
    named = ("named",) if her.pk in aim.characters else ()
    if her.asleep:
        return named
    if aim.everyone:
        return named or ("everyone",)
    fits = []
    if aim.clans:
        is_hers = her.clan.casefold() in (clan.casefold() for clan in aim.clans)
        fits.append(her.clan if is_hers else "")
    if aim.coteries:
        fits.append(her.coterie if her.coterie_id in aim.coteries else "")
    if aim.sphere:
        level = her.influence.get(aim.sphere, 0)
        reaches = level >= aim.level if aim.or_above else level == aim.level
        fits.append(f"{aim.sphere} {level}" if reaches else "")
    if aim.narrow and not all(fits):
        return named
    return (*named, *filter(None, fits))


def in_words(aim: Aim, coteries: Mapping[int, str], characters: Mapping[int, str]) -> str:
    groups = [
        " or ".join(aim.clans),
        " or ".join(coteries[pk] for pk in aim.coteries if pk in coteries),
        f"{aim.sphere} {aim.level}{' or above' if aim.or_above else ''}" if aim.sphere else "",
    ]
    crowd = (" who are also " if aim.narrow else "; ").join(filter(None, groups))
    named = listed([characters[pk] for pk in aim.characters if pk in characters])
    return "; ".join(filter(None, ["Everyone" if aim.everyone else crowd, named]))
