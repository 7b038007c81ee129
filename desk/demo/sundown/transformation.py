from random import Random

from desk.demo.sundown.cast import Company
from karma.transformation.models import Source
from karma.transformation.rewards import give_reward
from karma.transformation.rules import Portion
from karma.transformation.services import reveal, transform

SIGNS = (
    ("Basic: Night Eyes", "You drove the last call with the headlamps off, and never noticed."),
    ("Basic: Hear the Dead", "The man in the back had no pulse, and he asked you the time."),
)
PORTIONS = (
    Portion(potency=1, elder=("Drown the Hour",), notoriety=True),
    Portion(potency=1, respect=True),
)


def play(company: Company, rng: Random) -> None:
    """One Luminary is part-way changed, and an artifact has been shared."""
    teller, cast = company.storyteller, [character for _, character in company.players]
    if luminary := next((each for each in cast if not each.is_vampire), None):
        why = "Died for four minutes on the causeway"
        change = transform(teller, luminary, "Lampwight", "Loneliness", at_once=False, reason=why)
        for part, words in SIGNS:
            reveal(teller, change, [part], reason=words)
    if changed := [each for each in cast if each.is_vampire]:
        give_reward(
            teller,
            Source.ARTIFACT,
            "The Bell of Saint Orrin",
            list(zip(changed, PORTIONS, strict=False)),
            reason="Raised from the wreck at low water, cracked, and drunk dry.",
        )
