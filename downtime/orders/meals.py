"""What standing orders did for her, or are about to do, as her night's card tells it."""

from dataclasses import dataclass

from chronicle.rulebooks.makeup import Words


@dataclass(frozen=True, slots=True)
class Meal:
    """Stored on the card by field name: never rename one."""

    herd: int = 0
    # Blank if she does not hunt.
    ground: str = ""
    dice: int = 0
    difficulty: int = 0
    poaching: bool = False
    # Whether the ground was chosen for her.
    chosen: bool = False
    obstacle: str = ""
    # Empty in a preview.
    hunt_id: int | None = None
    outcome: str = ""
    take: int = 0
    willpower: int = 0

    @property
    def blood(self) -> int:
        return self.herd + self.take

    @property
    def words(self) -> list[str]:
        return self.told(Words())

    def told(self, words: Words) -> list[str]:
        said = [f"{self.herd} {words.blood} from her Herd."] if self.herd else []
        if self.hunt_id:
            gained = f"{self.take or 'no'} {words.blood}"
            gained += f" and {self.willpower} {words.willpower}" if self.willpower else ""
            said.append(f"Hunted {self.where}: {self.outcome.lower()}, {gained}.")
        elif self.ground:
            dice = f"{self.dice} {'die' if self.dice == 1 else 'dice'}"
            said.append(f"Will hunt {self.where}: {dice} at difficulty {self.difficulty}.")
        return said + ([f"No hunt. {self.obstacle}"] if self.obstacle else [])

    @property
    def where(self) -> str:
        aside = " (poaching)" if self.poaching else " (chosen for her)" if self.chosen else ""
        return self.ground + aside
