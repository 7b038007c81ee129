"""A stocked catalogue, a few cards in hand, things awaiting answers, and two endings."""

from random import Random

from desk.demo.past import Troupe
from sheets.characters.reading import sheet_of
from sheets.characters.services import Version, create_character
from sheets.endings import retiring
from sheets.endings import services as endings
from sheets.items import buying, cards, catalogue, passing, reading
from sheets.items.models import Sort, Ware
from sheets.models import Character, Creature, State
from sheets.purse.services import receive


def play(troupe: Troupe, rng: Random) -> None:
    catalogue.stock(troupe.storyteller)
    wares = {ware.name: ware for ware in Ware.rows_of(troupe.storyteller.chronicle_id)}
    _ada_equips_herself(troupe, wares)
    _someone_asks_around(troupe, wares)
    _two_stories_end(troupe, wares)


def _afford(troupe: Troupe, character: Character, ware: Ware) -> int:
    price = reading.price_of(troupe.chronicle(), ware)
    if price:
        owed = max(-Character.objects.get(pk=character.pk).purse, 0)
        receive(troupe.storyteller, character, price + owed, reason="Pawned something old")
    return price


def _ada_equips_herself(troupe: Troupe, wares: dict[str, Ware]) -> None:
    teller, player, ada = troupe.storyteller, troupe.players[0][0], troupe.nth(0)
    for name in ("Light revolver", "Disguise kit"):
        buying.buy(player, ada, wares[name], quoted=_afford(troupe, ada, wares[name]))
    cards.issue(
        teller,
        ada,
        name="A brass tag, stamped 114",
        text="A miner's check, still warm.",
        secret="Whoever holds it dreams of the lower gallery.",
        reason="Found on her doorstep",
    )
    cards.issue(
        teller,
        ada,
        name="The true name of the ferryman",
        text="Ansel Dray.",
        sort=Sort.TRUE_NAME,
        reason="Read in the parish register",
    )
    giver = troupe.nth(1) if len(troupe.players) > 1 else troupe.lodger
    gift = cards.issue(teller, giver, name="Stake", ware=wares["Stake"], reason="Whittled it")
    passing.offer(troupe.voice(giver), gift, ada)


def _someone_asks_around(troupe: Troupe, wares: dict[str, Ware]) -> None:
    ware, chronicle = wares["Lockpicks"], troupe.chronicle()
    for number, (player, _) in enumerate(troupe.players[:8]):
        character = troupe.nth(number)
        ways = reading.ways_to(chronicle, sheet_of(character), ware)
        way = next((name for name, dots in ways.items() if dots >= ware.access), "")
        if way and not character.is_gone:
            account = "A locksmith on Second owes a friend of mine, and is retiring."
            price = _afford(troupe, character, ware)
            buying.buy(player, character, ware, quoted=price, way=way, account=account)
            return


def _two_stories_end(troupe: Troupe, wares: dict[str, Ware]) -> None:
    teller = troupe.storyteller
    for name, concept, state, reason, known in (
        (
            "Hollis Vane-Tempest",
            "The last Sheriff's deputy",
            State.DESTROYED,
            "The depot fire",
            True,
        ),
        ("Mrs Ferris", "Kept the Prince's door", State.RETIRED, "Took the night train east", False),
    ):
        details = {"name": name, "concept": concept, "kind": Creature.GHOUL}
        gone = create_character(teller, Version(details, {}), reason="Of the old court")
        chain = wares["Police handcuffs" if known else "Heavy chain"]
        cards.issue(teller, gone, name=chain.name, ware=chain, reason="Went with the post")
        plan = endings.Plan(state, announce=known)
        endings.end(
            teller, gone, plan, seal=endings.preview(teller, gone, plan).seal, reason=reason
        )
    if len(troupe.players) > 5 and not troupe.nth(5).is_gone:
        wishes = "I would like her to leave for the coast at the end of this story."
        retiring.ask(troupe.players[5][0], troupe.nth(5), wishes)
