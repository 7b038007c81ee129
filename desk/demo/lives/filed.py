"""Actions filed in the open period, with a question and a draft left for the first player."""

from random import Random

from chronicle.periods.reading import require_open
from desk.demo.past import Troupe
from downtime.filed import choices, drafts, services, talk
from downtime.filed.models import ActionKind, Filing
from downtime.models import Site

# Its kind, her words, and what she brings.
ERRANDS = (
    (
        ActionKind.INVESTIGATE,
        "Someone has been asking after her at {site}, and by her mortal name. She spends three "
        "nights across the street to see who comes, and follows only if they come alone.",
        "A borrowed coat and a thermos, for the look of the thing.",
    ),
    (
        ActionKind.PATROL,
        "She walks the streets around {site} from midnight, counting strangers.",
        "",
    ),
    (
        ActionKind.MEET,
        "She asks the Keeper for half an hour at {site}, to learn what an introduction would cost.",
        "A first edition, wrapped.",
    ),
    (ActionKind.ACQUIRE, "She wants a key to the back door of {site}, and no questions.", "$200"),
    (ActionKind.LEARN, "She reads forty years of ledgers at {site}, looking for one hand.", ""),
    (ActionKind.RENEW, "She calls on her man at {site}, and reminds him what he owes.", ""),
)
UNFINISHED = "She writes to her sire for the first time in eleven years. She wants to know"
FIRST_ANSWER = (
    "On the third night a woman in a county road crew's jacket comes alone, and leaves an "
    "envelope with the keeper. She drives a grey van. The envelope holds a photograph of a "
    "christening, and nothing else."
)


def play(troupe: Troupe, rng: Random) -> None:
    filings = _file(troupe, rng, len(troupe.players) * 3 // 4 + 1)
    if not filings:
        return
    first, (player, her) = filings[0], troupe.players[0]
    if first.character_id == her.pk:
        talk.ask(troupe.storyteller, first, "Does she go armed, and does anyone know where she is?")
        talk.call_for_roll(troupe.storyteller, first, "Willpower", words="It is a long, cold wait.")
        typed = drafts.BLANK | {"kind": ActionKind.OTHER.value, "words": UNFINISHED}
        drafts.start(player, first.period, her, typed)


def play_earlier(troupe: Troupe, rng: Random) -> None:
    """In the period that the demo releases, so that the first player has an answer to read."""
    for filing in _file(troupe, rng, 1, start=0):
        held = {"answer": FIRST_ANSWER, "ready": True, "edition_answered": filing.edition}
        by = {"answered_by": troupe.storyteller, "answered_at": filing.filed_at}
        Filing.objects.filter(pk=filing.pk).update(**held, **by)


def _file(troupe: Troupe, rng: Random, filers: int, start: int = 1) -> list[Filing]:
    chronicle, filings = troupe.chronicle(), []
    period, haunts = require_open(chronicle), troupe.sites[:: len(troupe.sites) // 5 + 1]
    spheres = choices.spheres_in(chronicle)[:4]
    for n, (player, _) in enumerate(troupe.players[:filers]):
        her = troupe.nth(n)
        if her.is_gone:
            continue
        things = [each for shelf in choices.things_of(chronicle, her).values() for each in shelf]
        for again in range(1 + n % 2):
            kind, words, brings = ERRANDS[(start + n + 3 * again) % len(ERRANDS)]
            site = rng.choice(haunts)
            about: list[Site | str] = [site, *rng.sample(spheres, min(n % 3 // 2, len(spheres)))]
            brought = rng.sample(things, min(2, len(things)))
            plan = services.Plan(kind, words.format(site=site), brings, brought, about)
            filings.append(services.file(player, her, period, plan))
    return filings
