"""Five players' characters, of whom two are mortal still, and those whom they will meet."""

from dataclasses import dataclass
from random import Random
from typing import Any

from chronicle.models import Member
from sheets.characters.services import Version, create_character
from sheets.creation import services as drafts
from sheets.creation.choices import Choices
from sheets.creation.dealing import deal
from sheets.models import Character

ATTRIBUTES = ("Strength", "Agility", "Intuition", "Logic", "Charisma", "Willpower", "Edge")


@dataclass(frozen=True)
class Part:
    """Someone whom guided creation would pass, under the shipped budgets."""

    name: str
    concept: str
    type: str
    attributes: tuple[int, ...]
    skills: str
    # By group, as "Name 2, Another".
    lists: dict[str, str]
    words: dict[str, str]

    def picks(self, storyteller: Member) -> dict[str, Any]:
        groups = storyteller.chronicle.book.groups
        homes = {name: group.key for group in groups if group.rated for name in group.names}
        rated = dict(zip(ATTRIBUTES, self.attributes, strict=True)) | _rated(self.skills)
        picks = {f"{homes[name]}:{name}": dots for name, dots in rated.items()}
        for key, written in self.lists.items():
            picks |= {f"{key}:{name}": dots for name, dots in _rated(written).items()}
        return {
            "name": self.name,
            "concept": self.concept,
            "clan": self.type,
            **picks,
            **self.words,
        }


def _rated(written: str) -> dict[str, int]:
    items = written.split(", ")
    return dict((each[:-2], int(each[-1])) if each[-1].isdigit() else (each, 1) for each in items)


CAST = (
    Part(
        "Marguerite Oake",
        "Harbour pilot who went down with the tug",
        "Drowned",
        (4, 3, 4, 2, 2, 3, 3),
        "Athletics 3, Combat 2, Drive 4, Perception 3, Rigging 4, Operations 3, Artisan 2, "
        "Intimidation 3, Tactics 2, Empathy 1",
        {
            "backgrounds": "The Waterfront 4, Tides and Weather 2",
            "qualities": "Never Lost",
            "languages": "English, Portuguese",
            "resources": "Finance (Her own death benefit) 2, Assets (A salvaged launch) 2",
            "obligations": "Duty (The crew's widows) 1",
            "basic": "Hear the Dead, Sure Footing",
            "advanced": "Walk the Dream",
        },
        {"passion": "Despair", "specialty.Drive": "Boats", "specialty.Rigging": "Winches"},
    ),
    Part(
        "Tobias Renn",
        "Night-shift paramedic",
        "",
        (2, 3, 3, 4, 3, 3, 4),
        "Medicine 4, Research 3, Electronics 2, Operations 3, Empathy 4, Persuasion 3, "
        "Bureaucracy 2, Drive 3, Perception 2, Athletics 1",
        {
            "backgrounds": "Hospitals 3, The Waterfront 2, Street Drugs 1",
            "qualities": "Steady Hands, Light Sleeper",
            "languages": "English, Spanish",
            "resources": "Finance (A county wage) 1, Contacts (Dispatch) 3",
            "obligations": "Debts (Two years of medical school) 1",
        },
        {"specialty.Medicine": "Trauma", "specialty.Drive": "Ambulances", "pronouns": "he/him"},
    ),
    Part(
        "Ines Calloway",
        "Fire investigator, twice burned",
        "Cinderkin",
        (2, 3, 3, 4, 2, 4, 3),
        "Sabotage 4, Research 4, Electronics 3, Medicine 1, Perception 4, Combat 3, Stealth 2, "
        "Intimidation 4, Bureaucracy 2",
        {
            "backgrounds": "Insurance Fraud 3, Police Work 2, The Waterfront 1",
            "qualities": "Perfect Recall",
            "languages": "English, Spanish",
            "resources": "Finance (A disability pension) 2, Secrets (Who lit the cannery) 3",
            "obligations": "Enemies (The man who lit it) 2",
            "basic": "Night Eyes, Iron Grip",
            "advanced": "Binding Bargain",
        },
        {"passion": "Rage", "specialty.Sabotage": "Arson", "specialty.Perception": "Smells"},
    ),
    Part(
        "Wick",
        "Keeper of a lighthouse that was pulled down",
        "Lampwight",
        (2, 4, 5, 2, 1, 4, 3),
        "Perception 4, Stealth 4, Survival 4, Artisan 4, Rigging 3, Research 2, Animal Ken 4, "
        "Expression 2",
        {
            "backgrounds": "Shipwrecks 3, Local History 2, The Waterfront 1",
            "qualities": "Head for Heights",
            "languages": "English, Morse, Norwegian",
            "resources": "Assets (The great lens) 3",
            "basic": "Call the Fog, Borrowed Voice",
            "advanced": "Ferry a Soul",
        },
        {"passion": "Loneliness", "specialty.Animal Ken": "Gulls", "pronouns": "they/them"},
    ),
    Part(
        "Dara Quill",
        "Auctioneer's runner",
        "",
        (1, 4, 3, 3, 5, 2, 5),
        "Persuasion 4, Expression 3, Empathy 3, Bureaucracy 2, Larceny 4, Stealth 3, "
        "Athletics 2, Research 3, Artisan 3",
        {
            "backgrounds": "Fine Art 3, High Society 1, The Waterfront 2",
            "qualities": "Honest Face",
            "languages": "English, French, Cantonese",
            "resources": "Finance (Commissions) 2, Contacts (Private buyers) 3",
            "obligations": "Stalkers (The underbidder on lot 41) 2",
        },
        {"specialty.Persuasion": "Haggling", "specialty.Artisan": "Forgery"},
    ),
)
NEWCOMER = Part(
    "Halloran Pike",
    "Dredger's mate who found the bell",
    "",
    (5, 2, 4, 2, 2, 3, 3),
    "Athletics 4, Combat 3, Survival 3, Perception 2, Operations 4, Rigging 3, Sabotage 2, "
    "Intimidation 3, Animal Ken 3",
    {
        "backgrounds": "The Waterfront 3, Union Business 3",
        "qualities": "Iron Stomach",
        "languages": "English, Irish",
        "resources": "Finance (Overtime) 1, Assets (A ship's bell that is always wet) 3",
        "obligations": "Stalkers (Whatever rang it last) 1",
    },
    {"specialty.Operations": "Dredges", "letter": "In case my first does not see the spring."},
)
# Name, concept, type, template, and whether the players know of her.
OTHERS = (
    ("Mother Sable", "Has collected the harbour dues since 1851", "Drowned", "Elder", True),
    ("Inspector Voss", "Keeps a file on people who ought to be dead", "", "Hunter", False),
)


@dataclass
class Company:
    storyteller: Member
    narrator: Member
    players: list[tuple[Member, Character]]


def make(storyteller: Member, player: Member, number: int) -> Character:
    choices = Choices(storyteller.chronicle.book, CAST[number].picks(storyteller))
    details = drafts.details_of(choices) | {"player_id": player.pk}
    return create_character(
        storyteller, Version(details, choices.traits()), reason="Made at the first session"
    )


def make_others(storyteller: Member, rng: Random) -> None:
    book = storyteller.chronicle.book
    for name, concept, kind, template, revealed in OTHERS:
        dealt = deal(book, (), book.creation.templates[template], rng, clan=kind)
        details = dealt.details | {"name": name, "concept": concept, "revealed": revealed}
        create_character(
            storyteller, Version(details, dealt.traits), reason="A storyteller character"
        )


def submit_newcomer(company: Company) -> None:
    author = company.players[-1][0]
    picks = {name: pick for name, pick in NEWCOMER.picks(company.storyteller).items() if pick}
    draft = drafts.save_step(author, drafts.begin(author), "who", picks, seen=0, page="demo")
    drafts.submit(author, draft, seen=draft.revision)
