from random import Random

from chronicle.periods.reading import current
from desk.demo.past import Troupe
from downtime.filed import services as filed
from downtime.filed import talk
from downtime.filed.models import ActionKind, Filing
from downtime.filed.reading import terms_of
from downtime.queue import services
from downtime.town.models import Site
from sheets.characters.reading import traits_of
from sheets.models import Character

# Each concerns the Lodger, and the first three one site as well.
ON_HIS_TRAIL = (
    (ActionKind.INVESTIGATE, "I watch {site} from across the street and note who calls for him."),
    (ActionKind.MEET, "I leave a card at {site} and wait there on Thursday, alone, as he asked."),
    (ActionKind.ACQUIRE, "I want the trunk he left at {site}, before anyone else thinks of it."),
    (ActionKind.LEARN, "I read the parish registers for every lodger taken in since the flood."),
    (ActionKind.PATROL, "I walk the streets where he was last seen, a different way each night."),
)
SEEN = "Two others come on Thursday: one waits in plain sight, and one tries the cellar door."
FOUND = "One hand has signed the register under five names, eleven years apart."


def play(troupe: Troupe, rng: Random) -> None:
    """A collision, with one action at each point of its way through the queue."""
    period, teller, narrator = current(troupe.chronicle()), troupe.storyteller, troupe.narrator
    if not period:
        return
    site = troupe.sites[0] if troupe.sites else None
    cast = (troupe.nth(n) for n in range(1, len(troupe.players)))
    free = (
        her
        for her in cast
        if not her.is_gone and not filed.fullness(period, her, terms_of(period, her))
    )
    filings: list[Filing] = []
    for (kind, words), her in zip(ON_HIS_TRAIL, free, strict=False):
        about: list[Character | Site] = [troupe.lodger]
        about += [site] if site and "{site}" in words else []
        skills = [f"{n} {d}" for (group, n), d in traits_of(her).items() if group == "backgrounds"]
        plan = filed.Plan(
            kind, words.format(site=site or "his rooms"), brought=skills[:1], concerns=about
        )
        filings.append(filed.file(troupe.voice(her), her, period, plan))
    for filing in filings[:1]:
        services.assign(teller, filing, narrator, was=None)
        note = "She has not been seen herself. Agree this with the other two."
        services.answer(narrator, filing, SEEN, note, ready=False, basis=services.Basis.of(filing))
    for filing in filings[2:3]:
        talk.ask(narrator, filing, "Does she go by the front door, or the cellar?")
    for filing in filings[3:4]:
        services.answer(teller, filing, FOUND, ready=True, basis=services.Basis.of(filing))
