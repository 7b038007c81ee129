"""A character's sheet as paper shows it. It holds nothing that her player may not read."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from chronicle.figures import dollars, plain
from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group, HealthLevel
from desk.paper import rules
from desk.paper.rules import Stated
from desk.paper.typesetting import Data
from downtime.holdings.reading import held_by
from sheets.characters.rules import WILLPOWER, cap, generation_row
from sheets.conditions.services import conditions_of
from sheets.items.reading import items_of
from sheets.models import Character, State, Trait
from sheets.purchases.tiers import DISCIPLINES, power_names
from sheets.traits.display import groups_of
from sheets.vitals.rules import DAMAGE, boxes
from sheets.vitals.services import blood_limit


class PaperSheet:
    """Read once, so that the page and the record of what it said cannot differ."""

    def __init__(self, chronicle: Chronicle, character: Character) -> None:
        self.chronicle, self.book, self.her = chronicle, chronicle.book, character
        self.held: dict[str, dict[str, Trait]] = defaultdict(dict)
        for trait in Trait.objects.filter(character=character).exclude(rating=0, earned=0):
            self.held[trait.group][trait.name] = trait

    @property
    def facts(self) -> Stated:
        """What she is. None of it changes in the ordinary course of an evening."""
        her = self.her
        stated = [
            ("Name", her.name),
            ("Kind", her.get_kind_display()),
            ("State", her.get_state_display()),
            ("Concept", her.concept),
            *self._particulars,
            ("Blood pool", str(blood_limit(self.book, her))),
            ("Blood a turn", str(self._per_turn or "")),
            ("Health levels", ", ".join(map(_level, self.book.health))),
        ]
        for group in groups_of(self.chronicle):
            stated += [
                (name if group.names == (name,) else f"{name} ({group.title})", str(trait.rating))
                for name, trait in sorted(self.held[group.key].items())
                if trait.rating
            ]
        return [(label, value) for label, value in stated if value]

    @property
    def figures(self) -> Stated:
        """What she has just now, which pencil keeps up with."""
        her = self.her
        wounds = [f"{getattr(her, kind)} {kind}" for kind in DAMAGE if getattr(her, kind)]
        traits = (trait for group in self.held.values() for trait in group.values())
        spent = sorted(f"{it.name} ×{min(it.spent, it.rating)}" for it in traits if it.spent)
        return [
            ("Blood", str(her.blood)),
            ("Willpower points", str(her.willpower)),
            ("Wounds", ", ".join(wounds)),
            ("Spent Traits", ", ".join(spent)),
            *self._accounts,
            *self._belongings,
        ]

    @property
    def piece(self) -> Data:
        her = self.her
        willpower = self.held[WILLPOWER[0]].get(WILLPOWER[1])
        marked = boxes(self.book, her.wounds)
        return {
            "kind": "sheet",
            "title": her.name,
            "concept": her.concept,
            "creature": her.get_kind_display(),
            "state": "" if her.state == State.IN_PLAY else her.get_state_display(),
            "particulars": [("Player", str(her.player or "The storytellers")), *self._particulars],
            "sections": self._sections(),
            "blood": {"now": her.blood, "of": blood_limit(self.book, her), "turn": self._per_turn},
            "willpower": {"now": her.willpower, "of": willpower.rating if willpower else 0},
            "health": [
                {"name": level.name, "effect": _effect(level), "wound": wound}
                for level, wound in zip(self.book.health, marked, strict=False)
            ],
            "accounts": self._accounts,
            "belongings": [each for each in self._belongings if each[1]],
        }

    @property
    def _per_turn(self) -> int | None:
        her = self.her
        return generation_row(self.book, her.generation).per_turn if her.is_vampire else None

    @property
    def _particulars(self) -> Stated:
        her = self.her
        stated = {
            "Clan": her.clan,
            "Generation": her.generation,
            "Sire": her.sire,
            "Nature": her.nature,
            "Demeanor": her.demeanor,
            "Coterie": her.coterie,
            "Predator type": her.predator_type,
            "Path": her.path,
            "Clan weakness": "The V5 form" if her.v5_weakness else "",
            "Known as": her.known_as,
            "Pronouns": her.pronouns,
            "Claims": her.claimed_clan,
            "At court": "Acknowledged" if her.acknowledged else "Not acknowledged",
        }
        return [(label, str(fact)) for label, fact in stated.items() if fact]

    @property
    def _accounts(self) -> Stated:
        her = self.her
        xp = [("XP unspent", plain(her.xp_unspent)), ("XP earned", plain(her.xp_earned))]
        return [*xp, ("Purse", dollars(her.purse))] if self.chronicle.has_holdings else xp

    @cached_property
    def _belongings(self) -> Stated:
        holdings = held_by(self.book, self.her) if self.chronicle.has_holdings else []
        return [
            ("Conditions", "; ".join(map(str, conditions_of(self.chronicle, self.her)))),
            ("Holdings", "; ".join(f"{each.name} ({each.tier})" for each in holdings)),
            ("Item cards", "; ".join(map(str, items_of(self.her)))),
        ]

    def _sections(self) -> list[Data]:
        found = []
        for title, run in groupby(groups_of(self.chronicle), attrgetter("section")):
            groups = list(run)
            lists = [self._list(group) for group in groups]
            columns: list[list[Data]] = [[] for _ in range(rules.COLUMNS)]
            if any(group.fixed or group.cap_is_total for group in groups):
                # These keep their places, so that every sheet has Social in the middle.
                for place, (group, its) in enumerate(zip(groups, lists, strict=True)):
                    if its["rows"] or group.cap_is_total:
                        columns[place % rules.COLUMNS].append(its)
            else:
                shares = rules.balance([len(its["rows"]) for its in lists])
                columns = [[_part(lists[run.which], run) for run in runs] for runs in shares]
            if any(columns):
                found.append({"title": title, "columns": columns})
        return found

    def _list(self, group: Group) -> Data:
        held, fixed = self.held[group.key], group.names if group.fixed else ()
        limit = cap(self.book, group, self.her.generation) or 5
        rows = []
        for name in (*fixed, *sorted(held.keys() - set(fixed))):
            trait = held.get(name) or Trait(rating=0)
            powers = power_names(self.book, name) if group.key == DISCIPLINES else ()
            rows.append(
                {
                    "name": name,
                    "rating": trait.rating,
                    "of": max(limit, trait.rating + trait.earned),
                    "earned": trait.earned,
                    "spent": min(trait.spent, trait.rating),
                    "powers": ", ".join(powers[: trait.rating]),
                }
            )
        total = sum(each.rating for each in held.values())
        return {
            "title": group.title,
            # Traits that are counted against one limit are bid and lost, so each gets a box.
            "style": "bid" if group.style == "named" and group.cap_is_total else group.style,
            "total": total if group.cap_is_total or group.kind == "status" else None,
            "rows": rows,
        }


def _part(whole: Data, run: rules.Run) -> Data:
    part = whole | {"rows": whole["rows"][run.start : run.stop]}
    return part | {"title": f"{whole['title']}, continued", "total": None} if run.start else part


def _effect(level: HealthLevel) -> str:
    dice = f"{plain(level.dice)} {'die' if level.dice == -1 else 'dice'}" if level.dice else ""
    return ", ".join(filter(None, (dice, level.effect)))


def _level(level: HealthLevel) -> str:
    return f"{level.name} ({_effect(level)})" if _effect(level) else level.name
