"""A vampire of Heritage walks into town, and turns out to be the first player's grandsire."""

from random import Random

from desk.demo import cast
from desk.demo.past import Troupe
from heritage.lineage.arriving import bring_in, suggest
from heritage.lineage.reading import key_of, stock_of
from heritage.lineage.rules.descent import departures
from heritage.lineage.siring import record_sire
from sheets.characters.services import Version, create_character
from sheets.models import Character


def play(troupe: Troupe, rng: Random) -> None:
    teller, chronicle, heroine = troupe.storyteller, troupe.chronicle(), troupe.nth(0)
    taken = set(Character.rows_of(chronicle.pk).values_list("name", flat=True))
    stock = stock_of(chronicle)
    raised = [her for her in stock.kindred.values() if her.vampire and her.called not in taken]
    if not (raised and heroine.generation):
        return
    between = heroine.generation - 1
    elder = min(raised, key=lambda her: abs((her.generation or 0) + 1 - between))
    assert elder.vampire
    dealt = suggest(chronicle, elder, rng)
    bring_in(teller, elder.vampire, Version(dealt.details | {"revealed": True}, dealt.traits))

    details = {
        "name": f"{heroine.sire} the Elder" if heroine.sire in taken else heroine.sire,
        "clan": heroine.clan,
        "claimed_clan": heroine.clan,
        "generation": between,
        "concept": "Left town the night after, and has only now come back",
    }
    traits = cast.deal_traits(chronicle.book, details, rng, extra=1)
    details["predator_type"] = cast.predator_type(chronicle.book, details, traits)
    sire = create_character(teller, Version(details, traits), reason="A storyteller character")
    his, hers = key_of(sire.pk, None), key_of(heroine.pk, None)
    record_sire(teller, hers, his)
    strange = bool(departures(chronicle.book, stock_of(chronicle).kindred[his].blood, elder.blood))
    why = "The blood ran strange in that Embrace, and the court still talks of it"
    record_sire(teller, his, elder.key, known=True, override=strange, reason=why)
