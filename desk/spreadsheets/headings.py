"""What a roster's heading or a sheet's label means in one rulebook.

A field is a detail such as "clan", or "list:GROUP", "total:GROUP", "trait:GROUP:NAME",
"remark:TITLE" or "secret:TITLE".
"""

import re
from collections import defaultdict

from chronicle.rulebooks.schema import Group, Rulebook
from desk.spreadsheets.cells import Value, fold
from desk.spreadsheets.tables import meaning, vocabulary

NAMES = "character charactername char charname pc pcname kindred fullname"
DETAILS = vocabulary(
    name=NAMES,
    kind="type creature creaturetype race species charactertype",
    player="playername playedby owner",
    clan="bloodline trueclan clanbloodline",
    generation="gen",
    xp_earned="earned earnedxp totalxp xptotal totalexperience experienceearned lifetimexp",
    xp_unspent="unspent unspentxp xpleft xpavailable availablexp currentxp xpremaining remainingxp "
    "xpbalance bankedxp unspentexperience experienceunspent",
    xp_spent="spent spentxp xpused experiencespent",
    xp="experience exp experiencepoints",
    state="",
    coterie="pack",
    concept="",
    nature="",
    demeanor="demeanour",
    sire="",
    predator_type="predator",
    path="pathofenlightenment road",
    known_as="alias aka publicname",
    pronouns="",
    claimed_clan="",
    acknowledged="",
    revealed="",
    announced="",
    visiting="visitor",
    settles="",
    v5_weakness="",
    torpor_since="",
    blood="bloodpool currentblood vitae bloodpoints",
    willpower_points="currentwillpower tempwillpower temporarywillpower willpowercurrent",
    bashing="",
    lethal="",
    aggravated="agg",
    purse="cash money",
)
TOTALLED = ("physical", "social", "mental", "status")
ABILITIES = ("abilities", "talents", "skills", "knowledges")
REMARKS = ("Biography", "Bio", "History", "Description", "Equipment", "Haven", "Title", "Sect")
# Who may read a plain note is not known, so staff alone do.
SECRETS = ("Notes", "Note", "Comments", "ST notes", "Storyteller notes", "Staff notes", "Secrets")
GROUP_WORDS = vocabulary(
    physical="phys",
    social="soc",
    mental="ment",
    abilities="ability",
    disciplines="discs powers",
    influence="influences",
    specialties="specialty specialities specializations",
    morality="pathrating",
    willpower="wp permanentwillpower willpowermax maxwillpower",
    combinations="combos",
)
SHORT = vocabulary(
    Strength="str",
    Dexterity="dex",
    Stamina="sta stam",
    Charisma="cha",
    Manipulation="man manip",
    Appearance="app",
    Perception="per",
    Intelligence="int",
)
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
DRESSED = re.compile(rf"(.+?)(?: ({'|'.join(NUMERALS)}))?(?: \((.+)\))?")


class Headings:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.traits: dict[str, list[tuple[str, str]]] = defaultdict(list)
        words = {word: key for word, key in GROUP_WORDS.items() if key in book.group}
        for group in book.groups:
            for word in (fold(group.key), fold(group.title)):
                words[word] = group.key
            for name in group.names:
                self.traits[fold(name)].append((group.key, name))
        words |= {key: key for key in ABILITIES}
        if lore := book.supernatural:
            words |= dict.fromkeys(("disciplines", "discs", "powers"), "disciplines")
            for name, its in lore.disciplines.items():
                self.traits[fold(name)].append((lore.groups[its.level], name))
        singular = {word.removesuffix("s"): key for word, key in words.items()}
        self.group_words = singular | words
        self.words = {word: f"trait:{':'.join(each[0])}" for word, each in self.traits.items()}
        self.words |= {
            word: self.words[fold(name)] for word, name in SHORT.items() if fold(name) in self.words
        }
        for word, key in self.group_words.items():
            self.words[word] = f"{'total' if key in TOTALLED else 'list'}:{key}"
            self.words[f"{word}traits"] = f"list:{key}"
            if key in TOTALLED:
                self.words[f"{word}total"] = self.words[f"total{word}"] = f"total:{key}"
        self.words |= {fold(title): f"remark:{title}" for title in REMARKS}
        self.words |= {fold(title): f"secret:{title}" for title in SECRETS}
        self.words |= DETAILS
        self.words |= {
            fold(book.words.clan): "clan",
            fold(book.words.blood): "blood",
            fold(book.words.blood_pool): "blood",
            fold(f"{book.words.willpower} points"): "willpower_points",
        }

    def field(self, heading: Value, band: Value = "") -> str:
        """`band` is a heading above this one, which may name its group."""
        if not isinstance(heading, str) or len(heading) > 90:
            return ""
        if text := re.fullmatch(r"text: *(.+)", heading, re.IGNORECASE):
            return f"remark:{text[1]}"
        found = self.words.get(fold(heading), "")
        pairs = [(str(band), heading)] if not found or found.startswith("trait:") else []
        if not found:
            if parts := re.fullmatch(r"(.+?)\s*(?:[:/.(]| - )\s*(.+?)\)?", heading):
                pairs.append((parts[2], parts[1]))
                # "Disciplines (in clan)" is still a list.
                if "(" not in heading.partition(":")[0] or fold(parts[2]) in self.traits:
                    pairs.append((parts[1], parts[2]))
            name, _, last = heading.rpartition(" ")
            pairs += [(last, name)] if fold(name) in self.traits else []
        for word, name in pairs:
            if (key := self.group_words.get(fold(word))) and not re.search(r"\d|max", name):
                group, name = self.trait(key, name)
                if fold(name) and (name in group.names or not group.fixed):
                    return f"trait:{group.key}:{name}"
        return found or meaning(self.words, heading)

    def groups(self, key: str) -> list[Group]:
        """What is one list in one rulebook may be three in another."""
        if key in self.book.group:
            return [self.book.group[key]]
        lore = self.book.supernatural
        split = (
            lore.groups.values()
            if lore and key == "disciplines"
            else self.book.creation.abilities.groups
        )
        return [group for group in self.book.groups if group.key in split]

    def trait(self, key: str, name: str) -> tuple[Group, str]:
        """Its group, and its name as the rulebook spells it."""
        groups = self.groups(key)
        for known, spelt in self.traits.get(fold(name), ()):
            if any(group.key == known for group in groups):
                return self.book.group[known], spelt
        return groups[0], name

    def discipline(self, key: str, text: str) -> tuple[str, int | None, str] | None:
        """A known one, its numeral and its aside, in "Auspex III" or "Celerity (Alacrity)"."""
        parts = DRESSED.fullmatch(text) if key == "disciplines" and len(text) < 300 else None
        if not parts or not (parts[2] or parts[3]):
            return None
        group, name = self.trait(key, parts[1])
        level = NUMERALS.index(parts[2]) + 1 if parts[2] else None
        return (name, level, parts[3] or "") if name in group.names else None

    def title(self, field: str) -> str:
        kind, _, rest = field.partition(":")
        if kind == "trait":
            key, _, name = rest.partition(":")
            return f"{name} ({self.book.group[key].title})"
        if kind in ("list", "total"):
            return self.book.group[rest].title if rest in self.book.group else rest.capitalize()
        return rest or field.replace("_", " ").capitalize().replace("Xp", "XP")
