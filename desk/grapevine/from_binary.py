"""Grapevine's binary files as records. Nothing gives a record's length, so all must be read."""

import struct
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

from chronicle.refusal import Refusal
from desk.grapevine import records
from desk.grapevine.records import File, Record
from desk.grapevine.words import printable

GAME, EXCHANGE, MENU = b"\4\0GVBG", b"\4\0GVBE", b"\4\0GVBM"
DAY_ZERO = date(1899, 12, 30)
# People were laid out otherwise before this version.
PEOPLE_SINCE = 2.397

ATTRIBUTES = (
    *("Physical", "Social", "Mental", "Negative Physical", "Negative Social", "Negative Mental"),
)
VAMPIRE_LISTS = (
    *ATTRIBUTES,
    *("Status", "Abilities", "Influences", "Backgrounds", "Health Levels", "Bonds"),
    *("Miscellaneous", "Derangements", "Disciplines", "Rituals", "Merits", "Flaws", "Equipment"),
    "Locations",
)
MORTAL_LISTS = (
    *ATTRIBUTES,
    *("Abilities", "Influences", "Backgrounds", "Health Levels", "Humanity", "Derangements"),
    *("Numina", "Merits", "Flaws", "Equipment", "Locations"),
)


def _lists(names: tuple[str, ...]) -> str:
    return " ".join(f"T:{name.replace(' ', '_')}" for name in names)


# Each step is CODE:field,field, with @version where older files lack it. CODE*n reads n values
# that nothing needs. S is a string, I and L integers, B a flag, F and W floats, D a date, P a
# permanent and a temporary value, and T a trait list. R is one record, and N a counted run.
COMMON = (
    "I:physicalmax,socialmax,mentalmax S:player,status,id D:startdate S:narrator B:npc "
    "D:lastmodified R:experience"
)
BODY = "N:player N:character N:query N:item N:rote N:location N:action N:plot N:rumor"
LAYOUTS = {
    "exchange": f"N:calendar@2.395 N:aprsettings,award,template@2.397 {BODY}",
    "chronicle": (
        "I:size S:chronicle,website,email,phone,usualtime,usualplace,description "
        "B:extendedhealth,enforcehistory B:spare@2.396-2.397 S:stcommentstart,stcommentend@2.397 "
        "B:linktraitmax@2.397 S:randomtraits@2.399 S:menupath R:calendar "
        f"N:award,template@2.397 R:aprsettings@2.396 {BODY}"
    ),
    "traitlist": "S:name B:abc,atomic,negative L:display N:trait",
    "trait": "S:name,val,note",
    "experience": "F:unspent,earned N:entry",
    "entry": "D:date F:change L:type S:reason F:earned,unspent",
    "player": "S:name,id,email,phone,position,status D:lastmodified R:experience S:address,notes",
    "boon": "S:type,partner B:owed D:date S:description",
    "calendar": "D:lastmodified@2.395 N:game",
    "game": "D:date S:time,place,notes",
    "award": "B*1 S:name L*1 F*1 S*1",
    "template": "S:name B*1 S*3",
    "aprsettings": "I*1 B*9 B:carryunused@2.397 T:Backgrounds,Actions",
    "query": "S:name L:table B:all S:sort B:descend D:lastmodified@2.395 N:clause",
    "clause": "S:field L:comp B:negate S:find W:val",
    "item": (
        "S:name,type,subtype I:level,bonus S:damage I:amount S:conceal "
        "T:Tempers,Abilities,Negatives,Availability S:powers,appearance,notes D:lastmodified"
    ),
    "rote": "S:name I*1 S*1 T*1 S*2 D*1",
    "location": (
        "S:name,type I:level S:owner S:access@2.399 S:affinity,totem "
        "I:securitytraits,securityretests,gauntlet@2.396 T:Links@2.399 "
        "S:where,appearance,security S:umbra@2.396 S:notes D:lastmodified"
    ),
    "action": "D:date S:character B:done D:lastmodified N:subaction",
    "subaction": "S:name I:level,unused,total,growth R:linklist S:act,results",
    "linklist": "N:link",
    "link": "L:kind D:date S:name,item",
    "plot": (
        "S:name D:start,end S:narrator@2.399 D:lastmodified S:outline T:Key_Characters@2.399 "
        "N:development"
    ),
    "development": "D:date R:linklist S:event",
    "rumor": "S:title D:date L:category S:list,trait B:done D:lastmodified R:query N:subrumor",
    "subrumor": "I:level S:body",
    "vampire": (
        "S:name,nature,demeanor,clan,sect,coterie S:sire@2.399 I:generation S:title "
        "P:blood,willpower,conscience,selfcontrol,courage S:path P:pathtraits "
        f"S:aura,aurabonus@2.399 {COMMON} {_lists(VAMPIRE_LISTS)} N:boon@2.399 S:biography,notes"
    ),
    "mortal": (
        "S:name,nature,demeanor,motivation,association S:regnant@2.399 S:title "
        "P:willpower,humanity,conscience,selfcontrol,courage,blood,truefaith "
        f"{COMMON} {_lists(MORTAL_LISTS)} S:other,biography,notes"
    ),
    "werewolf": f"S:name S*10 I*10 F*3 {COMMON} T*20 S*2",
    "changeling": f"S:name S*8 I*6 {COMMON} T*17 S*3",
    "wraith": f"S:name L*1 S*6 I*6 S*2 I*2 {COMMON} T*10 S*6 T*5 S*1 T*1 S*1",
    "mage": f"S:name S*7 I*8 {COMMON} T*18 S*3",
    "fera": f"S:name S*9 I*10 F*3 {COMMON} T*20 S*2",
    "various": f"S:name S*7 {COMMON} T*14 S*3",
    "mummy": f"S:name S*3 I*16 {COMMON} T*19 S*3",
    "kueijin": f"S:name S*7 I*14 {COMMON} T*18 S*2",
    "hunter": f"S:name S*5 I*10 {COMMON} T*16 S*2",
    "demon": f"S:name S*4 I*12 {COMMON} T*16 S*2",
}
CREATURES = dict(
    enumerate(
        (
            *("various", "vampire", "werewolf", "mortal", "changeling", "wraith", "mage", "fera"),
            *("various", "mummy", "kueijin", "hunter", "demon"),
        ),
        start=1,
    )
)
SHORT, LONG, SINGLE, DOUBLE = (struct.Struct(f"<{code}") for code in "hifd")


def _steps(layout: str, version: float) -> list[tuple[str, str]]:
    steps = []
    for step in layout.split():
        step, _, versions = step.partition("@")
        since, _, until = versions.partition("-")
        if float(since or 0) <= version < float(until or "inf"):
            names = [""] * int(step[2:]) if step[1] == "*" else step[2:].split(",")
            steps += [(step[0], name) for name in names]
    return steps


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.at, self.count = data, len(GAME), 0
        self.version = round(self.take(DOUBLE), 4)
        records.check_version(self.version)
        self.steps = {kind: _steps(layout, self.version) for kind, layout in LAYOUTS.items()}
        self.values: dict[str, Callable[[], str]] = {
            "S": self.string,
            "I": lambda: str(self.take(SHORT)),
            "L": lambda: str(self.take(LONG)),
            "B": lambda: "yes" if self.take(SHORT) else "no",
            "F": lambda: f"{self.take(SINGLE):.2f}",
            "W": lambda: f"{self.take(DOUBLE):g}",
            "D": self.day,
        }

    def damaged(self, cause: str) -> Refusal:
        return Refusal(
            f"This Grapevine file is damaged or cut short at byte {self.at:,}: {cause}. "
            f"{records.SAVE_AGAIN}"
        )

    def advance(self, size: int) -> int:
        if self.at + size > len(self.data):
            raise self.damaged("it ends in the middle of a record")
        self.at += size
        return self.at - size

    def take(self, shape: struct.Struct) -> Any:
        return shape.unpack_from(self.data, self.advance(shape.size))[0]

    def length(self) -> int:
        length: int = self.take(SHORT)
        if length < 0:
            raise self.damaged("a length is below zero")
        return length

    def string(self) -> str:
        start = self.advance(self.length())
        return printable(self.data[start : self.at].decode("latin-1"))

    def day(self) -> str:
        days = self.take(DOUBLE)
        try:
            return (DAY_ZERO + timedelta(int(days))).isoformat() if int(days) else ""
        except (OverflowError, ValueError):
            return f"day {days:g}"

    def record(self, kind: str) -> Record:
        self.count += 1
        if self.count > records.MOST_RECORDS:
            raise records.too_many(records.MOST_RECORDS, "records")
        if kind in ("player", "character") and self.version < PEOPLE_SINCE:
            raise Refusal(
                f"This file is from Grapevine {self.version:g}. Characters and players can be "
                f"read from version {PEOPLE_SINCE} on. {records.SAVE_AGAIN}"
            )
        if kind == "character":
            code = self.take(SHORT)
            if code not in CREATURES:
                raise self.damaged(f"{code} is not a type of character")
            kind = CREATURES[code]
        record = Record(kind)
        for code, name in self.steps[kind]:
            if code in self.values:
                record.fields[name] = self.values[code]()
            elif code == "P":
                record.fields[name] = str(self.take(SHORT))
                record.fields[f"temp{name}"] = str(self.take(SHORT))
            elif code == "T":
                # Its place says which list it is, whatever name is stored.
                record.parts.append(self.record("traitlist"))
                record.parts[-1].fields["name"] = name.replace("_", " ")
            elif code == "N":
                record.parts += [self.record(name) for _ in range(self.length())]
            elif not (name == "query" and record["list"]):
                record.parts.append(self.record(name))
        return record


def parse(data: bytes) -> File:
    if data.startswith(MENU):
        raise records.menu_file()
    game, reader = data.startswith(GAME), _Reader(data)
    root = reader.record("chronicle" if game else "exchange")
    # More bytes mean that a count was misread, and that records would be lost.
    if data[reader.at :].strip(b"\0\x1a\r\n "):
        raise reader.damaged("it goes on after its last record")
    return File(root, game=game, binary=True)
