"""Where characters stand on the town's ground."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from chronicle.models import Chronicle, System
from chronicle.prepared import Rows
from chronicle.written import planned_once, written_once
from downtime.ground import rules
from downtime.ground.models import Claim, Folio, Stage, Terms
from downtime.town.models import Fief, Site
from sheets.models import Character, Trait

NOT_EXPECTED = "{} is open to the Acknowledged. She is not expected there, and staff will be told."


@dataclass(frozen=True)
class Standing:
    """One character on one fief. `warnings` and `right` may be shown to her player."""

    domain: int = 0
    poaching: bool = False
    unexpected: bool = False
    right: str = ""
    warnings: tuple[str, ...] = ()
    # For staff: the holder may be unrevealed.
    holder_id: int | None = None


@dataclass(frozen=True)
class Standings:
    chronicle: Chronicle
    characters: dict[int, Character]
    folios: dict[int, Folio]
    domain: dict[int, dict[int, int]]
    terms: set[tuple[int, int]]

    @property
    def ties(self) -> set[tuple[int | None, int]]:
        """Each character and fief where her footing turns on more than being Acknowledged."""
        found: set[tuple[int | None, int]] = {*self.terms}
        found |= {(who, fief_id) for who, hers in self.domain.items() for fief_id in hers}
        for fief_id, folio in self.folios.items():
            found |= {
                (folio.holder_id, fief_id),
                (folio.fief.holder_id if folio.fief else None, fief_id),
            }
        return found

    def footing(self, character_id: int, fief_id: int) -> rules.Footing:
        folio = self.folios.get(fief_id)
        return rules.Footing(
            held=bool(folio and folio.holder_id),
            hers=bool(folio and folio.holder_id == character_id),
            terms=(character_id, fief_id) in self.terms,
            domain=self.domain.get(character_id, {}).get(fief_id, 0),
            holds_fief=bool(folio and folio.fief and folio.fief.holder_id == character_id),
            for_acknowledged=bool(folio and folio.for_acknowledged),
            acknowledged=self.characters[character_id].acknowledged,
        )

    def at(self, character_id: int, fief_id: int | None) -> Standing:
        """Makes no query. The wilderness, which is no fief, is nobody's."""
        if fief_id is None:
            return Standing()
        rule, folio = self.chronicle.book.ground, self.folios.get(fief_id)
        her = self.footing(character_id, fief_id)
        right, unexpected = rules.right_to_hunt(rule, her), rules.is_unexpected(rule, her)
        warnings = []
        if folio and not right:
            holder = folio.holder
            whose = f"{holder.public_name}'s" if holder and holder.revealed else "another's"
            warnings.append(
                f"{folio} is {whose} ground, and she has no terms. "
                "Hunting there is poaching: it works, and staff will be told."
            )
        if unexpected:
            warnings.append(NOT_EXPECTED.format(folio))
        holder_id = folio.holder_id if folio else None
        return Standing(her.domain, not right, unexpected, right, tuple(warnings), holder_id)


def standings(chronicle: Chronicle, characters: Iterable[Character]) -> Standings:
    """Three queries, however many ask. Read the result with `.at(character.pk, fief.pk)`."""
    asked = {each.pk: each for each in characters}
    return Standings(
        chronicle,
        asked,
        {each.fief_id: each for each in _folios(chronicle.pk)},
        domain_of(chronicle, asked),
        set(_tenancies(chronicle.pk, list(asked))),
    )


@planned_once
def _folios(chronicle_id: int) -> Rows:
    folios = Folio.objects.filter(chronicle_id=chronicle_id, fief__isnull=False)
    return folios.select_related("fief", "holder").only(
        *(field.name for field in Folio._meta.fields),
        *("fief__name", "fief__holder"),
        *("holder__name", "holder__known_as", "holder__revealed", "holder__player"),
    )


@written_once
def _tenancies(chronicle_id: int, ids: list[int]) -> Rows:
    terms = Terms.objects.filter(chronicle_id=chronicle_id, stage=Stage.AGREED, tenant__in=ids)
    return terms.values_list("tenant_id", "fief_id")


def recognised(chronicle: Chronicle, restoring: Collection[int] = ()) -> QuerySet[Claim]:
    return _recognised(chronicle.pk, restoring)


def _recognised(chronicle_id: int, restoring: Collection[int]) -> QuerySet[Claim]:
    claims = Claim.objects.filter(chronicle_id=chronicle_id, dots__gt=0, person__active=True)
    return claims.filter(Q(fief__retired=False) | Q(fief__in=restoring)).order_by("pk")


def domain_of(
    chronicle: Chronicle, character_ids: Iterable[int], *, restoring: Collection[int] = ()
) -> dict[int, dict[int, int]]:
    """For each character, the dots that cover each fief, counting the retired in `restoring`."""
    rows = _claims(chronicle.pk, chronicle.book.ground.domain, list(character_ids), list(restoring))
    claims = defaultdict(list)
    for who, rating, fief, dots in rows:
        claims[who, rating or 0].append((fief, dots))
    return {who: rules.cover(rating, hers) for (who, rating), hers in claims.items()}


@planned_once
def _claims(chronicle_id: int, background: str, ids: list[int], restoring: list[int]) -> Rows:
    hers = Trait.objects.filter(character=OuterRef("character"), group="backgrounds")
    rating = Subquery(hers.filter(name=background).values("rating")[:1])
    rows = _recognised(chronicle_id, restoring).filter(character__in=ids)
    return rows.annotate(rating=rating).values_list("character_id", "rating", "fief_id", "dots")


def folio_of(ground: Fief | Site) -> Folio:
    """Its page of the register, or a blank and unsaved one."""
    key = {"site" if isinstance(ground, Site) else "fief": ground}
    found = Folio.objects.select_related("holder", "fief", "site").filter(**key).first()
    return found or Folio(chronicle_id=ground.chronicle_id, **key)


def keeper_of(folio: Folio) -> Character | None:
    """A site with no holder of its own is kept by the holder of its fief."""
    return folio.holder or (folio_of(folio.site.fief).holder if folio.site else None)


def url_of(chronicle: Chronicle, ground: Fief | Site) -> str:
    page = "site_folio" if isinstance(ground, Site) else "fief_folio"
    return reverse(page, args=[chronicle.slug, ground.pk])


def door_warning(chronicle: Chronicle, character: Character, site: Site) -> str:
    """What she is told before a round at a site whose door, or whose fief, does not expect her."""
    if character.acknowledged or System.HUNTING not in chronicle.systems:
        return ""
    here = Folio.objects.filter(Q(site=site) | Q(fief=site.fief_id))
    folios = list(here.select_related("site", "fief"))
    doors = [each for each in folios if each.for_acknowledged]
    if not doors or character.pk in (site.holder_id, *(each.holder_id for each in folios)):
        return ""
    her = standings(chronicle, [character]).footing(character.pk, site.fief_id)
    return "" if rules.own_right(chronicle.book.ground, her) else NOT_EXPECTED.format(doors[0])
