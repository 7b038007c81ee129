"""Bringing a vampire of Heritage into the chronicle."""

from random import Random

from chronicle.journal.writing import SHUT_OUT, open_entry
from chronicle.models import Chronicle, Member
from chronicle.refusal import Refusal
from heritage.cards.box import the_box
from heritage.lineage.models import Arrival, Descent
from heritage.lineage.reading import Kindred, Stock, key_of, name_for_sheet, stock_of
from heritage.lineage.rules import elders
from heritage.matches.models import Vampire
from sheets.characters.services import Version, create_character
from sheets.creation.dealing import Dealt, deal
from sheets.models import Character
from sheets.seats.reading import closed


def suggest(chronicle: Chronicle, her: Kindred, rng: Random) -> Dealt:
    assert her.card and her.vampire
    book = chronicle.book
    boons = [the_box().boons[key] for key in her.vampire.boons]
    template = elders.template_for(book, her.card, boons, her.generation)
    # Without clans she is dealt one of the chronicle's types, unless one has her clan's name.
    clan = her.clan if book.has.clans or her.clan in book.clan_names else ""
    dealt = deal(book, tuple(chronicle.systems), template, rng, clan=clan, closed=closed(chronicle))
    concept = elders.concept_of(her.card, her.clan, her.year)
    return Dealt(dealt.details | {"name": her.called, "concept": concept}, dealt.traits)


def sire_to_write(storyteller: Member, stock: Stock, her: Kindred) -> str:
    sire = stock.sire_of(her.key)
    if not (sire and storyteller.chronicle.book.has.generation):
        return ""
    told = sire.called or storyteller.oversees(sire.character_id)
    return name_for_sheet(Character(), sire) if told else ""


def bring_in(storyteller: Member, vampire: Vampire, wanted: Version) -> Character:
    reason = "A storyteller character"
    with open_entry(
        storyteller, "lineage.arrive", "Brought in a vampire from Heritage", reason=reason
    ) as entry:
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller brings a vampire into the chronicle.")
        vampire, stock = entry.load(vampire), stock_of(entry.chronicle)
        her = stock.kindred[key_of(None, vampire.pk)]
        if not storyteller.oversees(her.character_id):
            raise Refusal(SHUT_OUT)
        if her.character:
            raise Refusal(f"{vampire} is already in the chronicle, as {her.character}.")
        carried = {"generation": her.generation, "sire": sire_to_write(storyteller, stock, her)}
        if entry.chronicle.book.has.clans:
            carried["clan"] = her.clan
        version = Version({**wanted.details, **carried}, wanted.traits)
        character = create_character(storyteller, version, reason=reason)
        entry.create(Arrival(vampire=vampire, character=character))
        # Her sheet names her sire, which reversing that link would leave untrue.
        for link in Descent.rows_of(entry.chronicle.pk).filter(vampire=vampire):
            entry.rely_on_value(link, "sire_character_id")
            entry.rely_on_value(link, "sire_vampire_id")
    return character
