"""A character's sheet as paper shows it. It holds nothing that her player may not read."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from django.utils.text import capfirst

from chronicle.figures import dollars, plain
from chronicle.models import Chronicle
from chronicle.rulebooks.schema import Group, HealthLevel, Rulebook
from desk.paper import rules
from desk.paper.rules import Data, Stated
from downtime.holdings.reading import held_by
from sheets.characters.rules import TraitKey, cap, generation_row, willpower_max
from sheets.conditions.services import conditions_of
from sheets.items.reading import items_of
from sheets.models import Character, State, Trait
from sheets.purchases.tiers import DISCIPLINES, power_names
from sheets.tokens.reading import tokens_held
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
        pool = self.book.words.blood_pool if self.book.sources.reserve else "Blood pool"
        stated = [
            ("Name", her.name),
            ("Kind", self._creature),
            ("State", her.get_state_display()),
            ("Concept", her.concept),
            *self._particulars,
            (pool, str(self._most_blood or "")),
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
            (capfirst(self.book.words.blood), str(her.blood)),
            (f"{self.book.words.willpower} points", str(her.willpower)),
            ("Wounds", ", ".join(wounds)),
            ("Spent Traits", ", ".join(spent)),
            *self._accounts,
            *self._belongings,
        ]

    @property
    def piece(self) -> Data:
        her = self.her
        tonight = [("XP tonight", "")] if self.book.karma.uses_xp else []
        return {
            "kind": "sheet",
            "title": her.name,
            "concept": her.concept,
            "creature": self._creature,
            "state": "" if her.state == State.IN_PLAY else her.get_state_display(),
            "particulars": [("Player", str(her.player or "The storytellers")), *self._particulars],
            "sections": self._sections(),
            "pools": self._pools(),
            "health": health_levels(self.book, boxes(self.book, her.wounds)),
            "accounts": [*self._accounts, *tonight],
            "belongings": [each for each in self._belongings if each[1]],
        }

    @property
    def _creature(self) -> str:
        return str(capfirst(self.book.words.kinds.get(self.her.kind, self.her.kind)))

    @cached_property
    def _ratings(self) -> dict[TraitKey, int]:
        return {(it.group, it.name): it.rating for its in self.held.values() for it in its.values()}

    @property
    def _most_blood(self) -> int:
        return blood_limit(self.book, self.her, self._ratings)

    def _pools(self) -> list[Data]:
        def pool(title: str, now: int, most: int, more: str = "") -> Data:
            note = f"{now} of {most} when printed{more}"
            return {"title": title, "note": note, "now": now, "of": most}

        her, words = self.her, self.book.words
        turn = f" · {self._per_turn} a turn" if self._per_turn else ""
        blood = pool(words.blood_pool, her.blood, self._most_blood, turn)
        resolve = pool(words.willpower, her.willpower, willpower_max(self.book, self._ratings))
        return [blood, resolve] if self._most_blood else [resolve]

    @property
    def _per_turn(self) -> int | None:
        her = self.her
        if not self.book.has.generation:
            return None
        return generation_row(self.book, her.generation).per_turn if her.is_vampire else None

    @property
    def _particulars(self) -> Stated:
        her = self.her
        stated = {
            capfirst(self.book.words.clan): her.clan,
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

    @cached_property
    def _accounts(self) -> Stated:
        her, karma, kept = self.her, self.book.karma, []
        if karma.uses_xp:
            kept += [("XP unspent", plain(her.xp_unspent)), ("XP earned", plain(her.xp_earned))]
        if karma.uses_tokens and her.player_id:
            kept.append(("Tokens", str(tokens_held([her.player_id]).get(her.player_id, 0))))
        return [*kept, ("Purse", dollars(her.purse))] if self.chronicle.has_holdings else kept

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
        if group.supernatural and not self.her.is_vampire:
            fixed = ()
        limit = cap(self.book, group, self.her.generation) or 5
        rows = []
        for name in (*fixed, *sorted(held.keys() - set(fixed))):
            trait = held.get(name) or Trait(rating=0)
            powers = power_names(self.book, name) if group.key == DISCIPLINES else ()
            rows.append(
                {
                    "name": name,
                    "school": self.book.school_of(group.key, name),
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


def health_levels(book: Rulebook, marked: Sequence[str]) -> list[Data]:
    return [
        {"name": level.name, "effect": _effect(level), "wound": wound}
        for level, wound in zip(book.health, marked, strict=False)
    ]


def _part(whole: Data, run: rules.Run) -> Data:
    part = whole | {"rows": whole["rows"][run.start : run.stop]}
    return part | {"title": f"{whole['title']}, continued", "total": None} if run.start else part


def _effect(level: HealthLevel) -> str:
    dice = f"{plain(level.dice)} {'die' if level.dice == -1 else 'dice'}" if level.dice else ""
    return ", ".join(filter(None, (dice, level.effect)))


def _level(level: HealthLevel) -> str:
    return f"{level.name} ({_effect(level)})" if _effect(level) else level.name
