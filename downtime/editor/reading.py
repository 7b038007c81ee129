import hashlib
from collections import defaultdict
from dataclasses import dataclass

from chronicle.figures import plain
from chronicle.journal.display import NOTHING
from downtime.models import District, Fief, Site
from downtime.rounds.rules import Edge

SMALL = 30


@dataclass(frozen=True)
class Layout:
    """The standing town, and the retired ground that could be restored now."""

    districts: list[District]
    fiefs: list[Fief]
    sites: list[Site]
    retired: list[District | Fief | Site]

    @property
    def tree(self) -> list[tuple[District, list[tuple[Fief, list[Site]]]]]:
        sites, fiefs = defaultdict(list), defaultdict(list)
        for site in self.sites:
            sites[site.fief_id].append(site)
        for fief in self.fiefs:
            fiefs[fief.district_id].append((fief, sites[fief.pk]))
        return [(district, fiefs[district.pk]) for district in self.districts]

    def opened(self, key: str | None, zoom: District | None) -> set[int]:
        """The districts to list unfolded: all of a small town, or the one she is working in."""
        if zoom:
            return {zoom.pk}
        found = set()
        for district, fiefs in self.tree:
            rows = [district, *(row for fief, sites in fiefs for row in (fief, *sites))]
            if len(self.sites) <= SMALL or key in {f"{row.subject}-{row.pk}" for row in rows}:
                found.add(district.pk)
        return found


def layout_of(chronicle_id: int) -> Layout:
    districts, fiefs, sites = (
        list(model.rows_of(chronicle_id).order_by("pk")) for model in (District, Fief, Site)
    )
    in_districts = {each.pk for each in districts if not each.retired}
    in_fiefs = {each.pk for each in fiefs if not each.retired}
    return Layout(
        [each for each in districts if not each.retired],
        [each for each in fiefs if not each.retired],
        [each for each in sites if not each.retired],
        [
            *(each for each in districts if each.retired),
            *(each for each in fiefs if each.retired and each.district_id in in_districts),
            *(each for each in sites if each.retired and each.fief_id in in_fiefs),
        ],
    )


def edge_key(edge: Edge) -> str:
    """Names an edge by what it says, so that a stale link finds nothing, not its neighbour."""
    return hashlib.sha256(repr(edge).encode()).hexdigest()[:12]


def edge_effect(edge: Edge) -> str:
    dice = f"{plain(edge.dice, signed=True)} {'die' if abs(edge.dice) == 1 else 'dice'}"
    difficulty = f"{plain(edge.difficulty, signed=True)} difficulty"
    return ", ".join(text for text, n in ((dice, edge.dice), (difficulty, edge.difficulty)) if n)


def edge_words(edge: Edge | None) -> str:
    return f"{edge.condition}: {edge_effect(edge)} ({edge.why})" if edge else NOTHING
