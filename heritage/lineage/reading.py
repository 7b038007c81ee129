"""Everyone who can have a place in the book, and every link, whoever may know of it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.db.models import F, Q

from chronicle.models import Chronicle
from chronicle.prepared import Rows
from chronicle.written import written_once
from heritage.campaign.book import the_story
from heritage.cards.box import the_box
from heritage.cards.rules.kinds import Person
from heritage.lineage.models import Arrival, Descent
from heritage.lineage.rules import descent, elders
from heritage.matches.models import Vampire
from sheets.models import Character


@dataclass(frozen=True)
class Kindred:
    """A character, a vampire of Heritage, one who is both, or a forebear who is only a card."""

    key: str
    # What the games tell everyone, if she comes from them.
    called: str = ""
    clan: str = ""
    generation: int | None = None
    card: Person | None = None
    legacy: str = ""
    practice_of: int | None = None
    year: str = ""
    vampire: Vampire | None = None
    character: Character | None = None

    @property
    def name(self) -> str:
        return self.character.name if self.character else self.called

    @property
    def folded_names(self) -> set[str]:
        """Every name that she goes by, in the form in which names are compared."""
        names = (self.name, self.called, self.character.known_as if self.character else "")
        return {name.casefold() for name in names if name}

    @property
    def character_id(self) -> int | None:
        return self.character.pk if self.character else None

    @property
    def blood(self) -> descent.Blood:
        if her := self.character:
            return descent.Blood(
                her.name, her.clan, her.generation, her.is_vampire or bool(self.card)
            )
        return descent.Blood(self.called, self.clan, self.generation)


class Link(NamedTuple):
    sire: str
    known: bool


@dataclass
class Stock:
    kindred: dict[str, Kindred] = field(default_factory=dict)
    # Each by childe: what the games say, and what storytellers have put in its place.
    played: dict[str, str] = field(default_factory=dict)
    recorded: dict[str, Link] = field(default_factory=dict)

    @property
    def sires(self) -> dict[str, str]:
        return self.played | {childe: link.sire for childe, link in self.recorded.items()}

    def sire_of(self, key: str) -> Kindred | None:
        link = self.recorded.get(key)
        return self.kindred.get(link.sire if link else self.played.get(key, ""))


def key_of(character_id: int | None, vampire_id: int | None) -> str:
    return f"v{vampire_id}" if vampire_id else f"c{character_id}"


def stock_of(chronicle: Chronicle, among: Q | None = None) -> Stock:
    """With `among`, a character who has no link is left out unless she fits it."""
    stock = _from_the_games(chronicle)
    arrived, descents = dict(_arrivals(chronicle.pk)), _descents(chronicle.pk)
    characters = Character.rows_of(chronicle.pk).order_by("name")
    if among is not None:
        linked = {pk for row in descents for pk in (row.character_id, row.sire_character_id) if pk}
        characters = characters.filter(among | Q(pk__in={*linked, *arrived}))
    for her in characters:
        key = key_of(her.pk, arrived.get(her.pk))
        stock.kindred[key] = replace(stock.kindred.get(key, Kindred(key)), character=her)
    for row in descents:
        childe = key_of(row.character_id, row.vampire_id)
        sire = key_of(row.sire_character_id, row.sire_vampire_id)
        # A withdrawn character takes her links with her.
        if childe in stock.kindred and sire in stock.kindred:
            stock.recorded[childe] = Link(sire, row.known)
    return stock


@written_once
def _arrivals(chronicle_id: int) -> Rows:
    return Arrival.rows_of(chronicle_id).values_list("character_id", "vampire_id")


@written_once
def _descents(chronicle_id: int) -> Rows:
    return Descent.rows_of(chronicle_id).filter(recorded=True).order_by("pk")


@written_once
def _vampires(chronicle_id: int) -> Rows:
    rows: Rows = Vampire.rows_of(chronicle_id).annotate(game=F("match__campaign_game"))
    return rows.select_related("legacy").order_by("pk")


def _from_the_games(chronicle: Chronicle) -> Stock:
    box, stock = the_box(), Stock()
    vampires = _vampires(chronicle.pk)
    by_card = {(each.legacy_id, each.clan, each.card): each for each in vampires}
    links = []
    for her in vampires:
        childe, clan = key_of(None, her.pk), box.clans[her.clan].name
        learner = her.legacy.host_id if her.legacy.practice else None
        # A custom game is played where the campaign begins.
        year = the_story().games[(her.game or 1) - 1].year
        of_her_line = Kindred("", clan=clan, legacy=her.legacy.name, practice_of=learner, year=year)
        stock.kindred[childe] = replace(
            of_her_line, key=childe, called=her.name, card=box.people[her.card], vampire=her
        )
        above = [*(card for card in her.forebears if card not in box.clans), her.clan]
        for place, card in enumerate(above):
            elder = by_card.get((her.legacy_id, her.clan, card))
            # A card elevated in a later game was still nameless in this one.
            if elder and elder.match_id <= her.match_id:
                links.append((childe, key_of(None, elder.pk)))
                break
            sire, person = f"f{her.legacy_id}-{'-'.join(above[place:])}", box.people[card]
            forebear = replace(of_her_line, key=sire, called=person.name, card=person)
            stock.kindred.setdefault(sire, forebear)
            links.append((childe, sire))
            childe = sire
    stock.played = descent.untangled(links)
    for key, each in stock.kindred.items():
        depth = len(descent.forebears(stock.played, key))
        stock.kindred[key] = replace(each, generation=elders.generation_at(chronicle.book, depth))
    return stock


def name_for_sheet(childe: Character, sire: Kindred) -> str:
    """What her sheet should call her sire. Empty if her player may not be told."""
    if sire.called or not sire.character:
        return sire.called
    return sire.character.public_name if sire.character.revealed or not childe.is_played else ""


def answers_to(her: Kindred, text: str) -> bool:
    return text.casefold() in her.folded_names
