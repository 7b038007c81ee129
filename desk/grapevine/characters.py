"""A vampire's or a mortal's record as a sheet, with her bonds and what she carries."""

import re
from collections.abc import Iterator
from typing import Any

from desk.grapevine import experience, extras, lists
from desk.grapevine.from_binary import MORTAL_LISTS, VAMPIRE_LISTS
from desk.grapevine.records import Record
from desk.grapevine.rows import Row
from desk.grapevine.spelling import known_as
from desk.grapevine.unpacking import Unpacking, brief, whole
from desk.grapevine.words import decoded, line, paragraphs
from desk.imports.cargo import Carried, Remark, Sheet, Tie
from desk.imports.fitting import GENERATIONS
from sheets.characters.rules import HIGHEST_RATING, HUMANITY, WILLPOWER

STATES = {
    **dict.fromkeys(("", "active", "in play"), "in_play"),
    **dict.fromkeys(("inactive", "away", "shelved"), "away"),
    **dict.fromkeys(("torpor", "in torpor", "torpid"), "torpor"),
    **dict.fromkeys(("dead", "deceased", "destroyed", "final death"), "destroyed"),
    "retired": "retired",
}
RATINGS = {
    "willpower": WILLPOWER,
    "conscience": ("virtues", "Conscience"),
    "selfcontrol": ("virtues", "Self-Control"),
    "courage": ("virtues", "Courage"),
    "pathtraits": HUMANITY,
    "humanity": HUMANITY,
}
# Fields that a sheet here has no place for.
PARTICULARS = {
    "sect": "Sect",
    "title": "Title",
    "motivation": "Motivation",
    "association": "Association",
    "regnant": "Regnant",
    "aura": "Aura",
    "aurabonus": "Aura bonus",
    "truefaith": "True Faith",
    "id": "ID",
    "narrator": "Narrator",
}
TEXTS = {"biography": "Biography", "other": "Other", "notes": "Notes"}
KNOWN_FIELDS = frozenset(
    (
        *("name", "nature", "demeanor", "clan", "coterie", "sire", "generation", "path", "blood"),
        *("physicalmax", "socialmax", "mentalmax", "player", "status", "startdate", "npc"),
        *("lastmodified", *RATINGS, *PARTICULARS, *TEXTS),
    )
)
LIST_NAMES = (*VAMPIRE_LISTS, *MORTAL_LISTS, "Beast Traits")
DETAILS_TITLE = "Details from Grapevine"


class Person:
    def __init__(self, work: Unpacking, record: Record, name: str) -> None:
        self.work, self.record, self.name = work, record, name
        self.vampire = record.kind == "vampire"
        self.particulars: list[str] = []
        self.secrets: list[str] = []
        notes, _ = work.markers.split(record["notes"])
        found, self.notes = extras.read(notes)
        self.exact, self.extras = found is not None, found or extras.Extras()
        self.traits = lists.Traits(work.book, self.exact)
        self.lists: dict[str, list[Row]] = {}
        self.carried: list[Carried] = []
        for each in record.each("traitlist"):
            self._list(each)
        self.sheet = self._sheet()
        self.ties = self._ties()
        for why, what in self.traits.altered.items():
            more = f" and {len(what) - 20} more" if what[20:] else ""
            work.skip(f"{name}: {', '.join(what[:20])}{more}", why)

    def _list(self, record: Record) -> None:
        typed = self.work.name(record["name"]) or "Unnamed list"
        title = known_as(typed, LIST_NAMES, slips=True) or {"Influence": "Influences"}.get(typed)
        rows = self.lists.setdefault(title := title or typed, [])
        for trait in record.each("trait"):
            raw = Row(trait["name"], trait["val"].strip() or "1", trait["note"])
            parts = [self.work.markers.split(text) for text in raw]
            row = Row(*(line(public) for public, _ in parts))
            row = row._replace(val=row.val or "1")
            secret = decoded(paragraphs(*(secret for _, secret in parts)))
            if title == "Equipment" and line(decoded(row.name)):
                count = min(max(whole(row.val) or 1, 1), 999)
                note = decoded(row.note)
                self.carried.append(
                    Carried(self.name, line(decoded(row.name)), count, note, secret)
                )
                continue
            if secret:
                self.secrets.append(f"{title}: {Row(*map(self.work.opened, raw))}")
            if line(decoded(row.name)):
                rows.append(row)
            elif not secret and (row.note or row.val != "1"):
                self.particulars.append(f"{title}, with no name:{decoded(str(row))}")

    def _figure(self, name: str) -> int | None:
        text = self.record[name]
        found = whole(text)
        if text.strip() and (found is None or not 0 <= found <= 999):
            self.traits.alter(f"{name} “{self.work.name(text)}”", "It is not a figure for a sheet.")
            return None
        return found

    def _current(self, name: str) -> int | None:
        found = self._figure(f"temp{name}")
        return self._figure(name) if found is None else found

    def _details(self) -> dict[str, Any]:
        record, said = self.record, self.work.name
        details: dict[str, Any] = {name: said(record[name]) for name in ("nature", "demeanor")}
        details["kind"] = record.kind
        if self.vampire:
            details |= self._lineage()
        elif re.search(r"(?i)\b(ghoul|revenant)", said(record["association"])) or record["regnant"]:
            # A secret association is not told through her kind.
            public = said(record["association"]) + said(record["regnant"])
            details["kind"] = "ghoul" if public else "mortal"
        state = said(record["status"])
        details["state"] = STATES.get(state.lower(), "away")
        if state.lower() not in STATES:
            self.traits.alter(f"the status “{state}”", "It is not Active, so she is marked away.")
            self.particulars.append(f"Status in play: {state}")
        for name in ("blood", "willpower"):
            if (points := self._current(name)) is not None:
                details[name] = points
        if "Status" in self.lists or self.exact:
            details["acknowledged"] = ("status", lists.ACKNOWLEDGED) in self.traits.ratings
        if record.flag("npc") and not self.exact:
            details["revealed"] = (
                self.work.choose(
                    "npcs",
                    "The storytellers' characters",
                    {"hidden": "Hidden from players", "shown": "Shown to players"},
                    "hidden",
                    "Grapevine does not record which of them the players have met.",
                )
                == "shown"
            )
        details |= self.extras.details
        if details["kind"] not in ("vampire", "ghoul", "mortal"):
            details["kind"] = record.kind
        return details

    def _lineage(self) -> dict[str, Any]:
        clan, path = (self.work.name(self.record[name]) for name in ("clan", "path"))
        generation = self._figure("generation")
        if generation is not None and generation not in GENERATIONS:
            self.traits.alter(f"generation {generation}", "No vampire has it, so it is left empty.")
            generation = None
        details = {
            "clan": clan,
            "generation": generation,
            "sire": self.work.name(self.record["sire"]),
            "path": "" if path.lower() == "humanity" else path,
        }
        if self.exact:
            return details
        if generation is None:
            del details["generation"]
        if clan.lower() == "ghoul":
            if details.pop("generation", None):
                self.particulars.append(f"Generation: {generation}")
                self.traits.alter(f"generation {generation}", "A ghoul has none here.")
            return details | {"kind": "ghoul", "clan": ""}
        return details | {"clan": known_as(clan, self.work.book.clans, slips=True) or clan}

    def _sheet(self) -> Sheet:
        work, record, traits = self.work, self.record, self.traits
        traits.take(self.lists)
        for name, trait in RATINGS.items():
            rating = self._figure(name)
            traits.add(*trait, rating or 0, again=False)
            if name != "willpower" and (now := self._current(name)) != rating:
                self.particulars.append(f"{trait[1]} at present: {now}")
        for trait, rating in self.extras.traits.items():
            traits.add(*trait, rating, again=False)
        details = self._details()
        coterie = work.name(record["coterie"]) if self.vampire or self.exact else None
        coterie = details.pop("coterie", coterie)
        player = work.name(record["player"]) or None
        if record.flag("npc"):
            self.particulars += [f"Played by: {player}"] if player else []
            player = ""
        groups = {group for name in self.lists for group in lists.GROUPS.get(name, ())}
        known = set(work.book.group)
        xp = next(iter(record.each("experience")), None)
        return Sheet(
            name=self.name,
            details=details,
            player=player,
            coterie=coterie,
            traits=traits.ratings,
            whole_groups=frozenset(known if self.exact else groups & known),
            xp_earned=experience.total(work, xp, "earned", self.name) if xp else None,
            xp_unspent=experience.total(work, xp, "unspent", self.name) if xp else None,
            xp_history=experience.history(work, xp, self.name) if xp else (),
            remarks=[remark for remark in self._remarks() if remark.text],
        )

    def _ties(self) -> list[Tie]:
        bonds = dict(self.extras.bonds)
        for row in self.lists.get("Bonds", ()):
            regnant = line(decoded(row.name))
            bonds[regnant] = bonds.get(regnant, 0) + self.traits.quantity(row)
        if (regnant := self.work.name(self.record["regnant"])) and regnant not in bonds:
            bonds[regnant] = 1
            why = "The file gives no strength for a ghoul's bond, so it is taken as one step."
            self.traits.alter(f"the bond to {regnant}", why)
        return [Tie(self.name, name, min(n, 99)) for name, n in bonds.items() if name and n]

    def _particulars(self) -> Iterator[str]:
        record, work = self.record, self.work
        for name, text in record.fields.items():
            if name not in TEXTS and (secret := work.hidden(text)):
                self.secrets.append(f"{PARTICULARS.get(name, name.capitalize())}: {secret}")
        for name, label in PARTICULARS.items():
            text = work.name(record[name])
            if name == "aura" and re.fullmatch(r"[-+][0-9]+", text):
                label = PARTICULARS["aurabonus"]
            ours = self.exact and name in ("association", "regnant")
            if text not in ("", "0", "+0") and not ours:
                yield f"{label}: {text}"
        if (faith := self._current("truefaith")) != self._figure("truefaith"):
            yield f"True Faith at present: {faith}"
        if started := work.day(record["startdate"], self.name):
            yield f"Started: {started.isoformat()}"
        for name in sorted(record.fields):
            if name.removeprefix("temp") not in KNOWN_FIELDS and (text := work.name(record[name])):
                yield f"{brief(name).capitalize()}: {text}"
        for part in record.parts:
            if part.kind not in ("traitlist", "experience", "boon"):
                self.traits.alter(f"“{part.kind}”", "Grapevine 3 has no such part of a sheet.")
        yield from self.particulars

    def _as_written(self) -> Iterator[str]:
        """Each row that says more than the rating that was made of it."""
        book = self.work.book
        ours = {"Health Levels": lists.health_rows(book, vampire=self.vampire)}
        if self.exact:
            # No more rows than she came with, whatever her ratings claim.
            most = min(sum(map(len, self.lists.values())), HIGHEST_RATING)
            ratings = {
                trait: n if trait[0] not in lists.REPEATED or n <= most else 1
                for trait, n in self.traits.ratings.items()
            }
            ours, _ = lists.written(book, ratings, vampire=self.vampire)
        for title, rows in self.lists.items():
            if title == "Health Levels":
                rows = [] if rows == ours[title] else rows
            elif title in lists.COUNTED or title in lists.PRICED or title == "Bonds":
                rows = [
                    row
                    for row in rows
                    if row.note
                    or (whole(row.val) or 0) <= 0
                    or len(decoded(row.name)) > lists.LONGEST_NAME
                    or lists.is_generation(title, row)
                    or (title == "Bonds" and not self.exact)
                ]
            elif title == "Derangements":
                rows = [row for row in rows if row.note or len(row.name) > lists.LONGEST_NAME]
            usual = set(ours.get(title, ())) if title != "Health Levels" else ()
            if kept := [decoded(str(row)) for row in rows if row not in usual]:
                yield "\n".join([f"{title}:", *kept])

    def _remarks(self) -> Iterator[Remark]:
        carried = extras.sections(self.notes) if self.exact else [("Notes", decoded(self.notes))]
        for name, title in TEXTS.items():
            public, secret = self.work.split(self.record[name])
            for each in carried if name == "notes" else [(title, public)]:
                yield Remark(*each)
            yield Remark(title, secret, secret=True)
        told = set(dict(carried).get(DETAILS_TITLE, "").split("\n"))
        yield Remark(DETAILS_TITLE, "\n".join(e for e in self._particulars() if e not in told))
        yield Remark("Traits as Grapevine had them", paragraphs(*self._as_written()))
        yield Remark("Secrets on the Grapevine sheet", "\n".join(self.secrets), secret=True)
