"""What a rulebook's characters are made of. It is wiring, so no house rule changes it."""

import re
from typing import Literal

from chronicle.rulebooks.setting import Table

Subject = Literal["beast", "vitae", "people", "clans", "generation", "predator_type", "archetypes"]

USUAL_WORDS = re.compile(r"\b([Bb]lood|[Ww]illpower|[Cc]lan(s|mate)?|[Vv]ampire|[Mm]ortal)\b")


class Has(Table):
    """The subjects and details that a rulebook may do without."""

    # Humanity and Paths, Virtues, frenzy, sins, derangements and diablerie.
    beast: bool = True
    # The Blood tab: healing by blood, vessels, bonds and ghouls.
    vitae: bool = True
    # The People tab: Backgrounds as named people.
    people: bool = True
    # The table of clans, with their Disciplines and weaknesses.
    clans: bool = True
    # With it goes her sire.
    generation: bool = True
    predator_type: bool = True
    # Nature and Demeanor.
    archetypes: bool = True


class Words(Table):
    """What the pages call things, as each is written within a sentence."""

    blood: str = "blood"
    blood_pool: str = "Blood"
    willpower: str = "Willpower"
    clan: str = "clan"
    # The kinds of character that there are. A new sheet starts as the first.
    kinds: dict[str, str] = {"vampire": "vampire", "ghoul": "ghoul", "mortal": "mortal"}

    def put(self, text: str) -> str:
        """One of Nightledger's own phrases in these words. It is not for what a user wrote."""
        return USUAL_WORDS.sub(self._instead_of, text)

    def _instead_of(self, match: re.Match[str]) -> str:
        usual = match[0]
        words = {"blood": self.blood, "willpower": self.willpower, "clan": self.clan, **self.kinds}
        words["clans"] = f"{self.clan}s"
        if self.clan != "clan":
            words["clanmate"] = f"fellow of her {self.clan}"
        word = words.get(usual.lower(), usual)
        if word.lower() == usual.lower():
            return usual
        return word[0].upper() + word[1:] if usual[0].isupper() else word


class Sources(Table):
    """The traits that the rules work from, each as its group and name."""

    # It is the most that the spendable pool holds.
    willpower: tuple[str, str] = ("willpower", "Willpower")
    income: tuple[str, str] = ("backgrounds", "Resources")
    # With one, the blood pool is a reserve that grows with it, and only the supernatural have it.
    reserve: tuple[str, str] | None = None
