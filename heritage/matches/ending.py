"""What a finished game leaves in its legacy."""

from chronicle.journal.writing import SCHEDULE, Machine, OpenEntry, open_entry
from chronicle.models import Member
from heritage.campaign import services as campaign
from heritage.cards.box import the_box
from heritage.engine.rules.scoring import totals
from heritage.engine.rules.state import State
from heritage.matches import telling
from heritage.matches.models import Chair, Match, Stage, Vampire
from heritage.matches.reading import chairs_of


def finish(match: Match, state: State, present: Member | None) -> None:
    chairs = chairs_of(match)
    for chair, score in zip(chairs, totals(the_box(), state), strict=True):
        chair.score = score
    Chair.objects.bulk_update(chairs, ["score"])
    match.stage = Stage.OVER
    match.save()
    # The entry is the whole table's doing, whoever happened to move last.
    title = f"Heritage: game {match.number} of {match.legacy} ended"
    with open_entry(Machine(match.chronicle_id, SCHEDULE), "heritage.finish", title) as entry:
        _raise_vampires(entry, match, state)
        if match.campaign_game:
            campaign.conclude(entry, match, state)
    telling.ended(match, present)


def _raise_vampires(entry: OpenEntry, match: Match, state: State) -> None:
    known = {each.card: each for each in Vampire.objects.filter(legacy=match.legacy_id)}
    by_clan = {state.seats[chair.place].clan: chair.player for chair in chairs_of(match)}
    for card, ancilla in sorted(state.ancillae.items()):
        if not (vampire := known.get(card)):
            vampire = Vampire(legacy=match.legacy, match=match, card=card, name=ancilla.name)
            vampire.clan, vampire.raised_by = ancilla.clan, by_clan[ancilla.clan]
            vampire.forebears = _forebears(state, card, ancilla.clan)
            entry.create(vampire)
        entry.set(vampire, "boons", list(ancilla.boons))


def _forebears(state: State, card: str, clan: str) -> list[str]:
    sires = {kin.card: kin.under for s in state.seats if s.clan == clan for kin in s.line}
    above = []
    while card := sires.get(card, ""):
        above.append(card)
    # One who has since left the bloodline is still of its leader's blood.
    return above or [clan]
