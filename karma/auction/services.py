"""Taking a turn at a table, taking one back, and following what happens elsewhere."""

from collections.abc import Sequence

from django.db import transaction

from chronicle import clock
from chronicle.figures import counted
from chronicle.journal.reversal import reverse
from chronicle.journal.writing import lock, open_entry
from chronicle.models import Chronicle, Entry, Member, Notice
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from karma.auction import boards
from karma.auction.models import Auction, Move
from karma.auction.reading import seated, standing, stock_of, table_of
from karma.auction.rules import bidding
from karma.auction.rules.bidding import Command, End, Open, Pass, Raise, Stale
from karma.auction.rules.state import Event, Sale, Table
from karma.cards.rules.deck import DECK
from karma.cards.services import sell_card
from karma.chapters.models import Chapter, Stage
from sheets.models import Character


class HouseRuled(Refusal):
    """A storyteller may depart from it, with a reason."""


def act(member: Member, auction: Auction, command: Open | Raise | Pass | End) -> Table:
    with transaction.atomic():
        auction = _held(member.chronicle_id, auction.pk)
        table = _catch_up(auction)
        if command.stamp != table.stamp:
            raise Stale
        if isinstance(command, End):
            check_storyteller(member, "ends an auction")
        elif not table.over:
            check_tokens(auction.chronicle)
            command = command.model_copy(update={"proxy": _proxy(member, auction, table, command)})
        return _record(member, auction, command, *bidding.step(table, command))


def undo(storyteller: Member, auction: Auction, *, stamp: int) -> None:
    """Take back the last thing that anyone did, with whatever followed from it."""
    with transaction.atomic():
        auction = _held(storyteller.chronicle_id, auction.pk)
        check_storyteller(storyteller, "undoes a step")
        now = table_of(auction)
        if stamp != now.stamp:
            raise Stale
        if auction.over:
            check_ending(auction.chronicle, auction.chapter_id)
        last = standing(auction).exclude(actor=None)[0]
        if not (earlier := standing(auction).filter(pk__lt=last.pk).first()):
            raise Refusal("The deal cannot be undone. End this table, and deal another.")
        if auction.over and seated(auction.chronicle_id).keys() & {s.player for s in now.seats}:
            raise Refusal("One of its players has sat down at another table. Finish that first.")
        moves = standing(auction).filter(pk__gte=last.pk)
        # A sale may already have been reversed from the audit.
        sales = Entry.objects.filter(pk__in=moves.values("entry"), reversal=None)
        for entry in sales.order_by("-pk"):
            try:
                reverse(storyteller, entry, reason="The storyteller undid that step.")
            except Refusal as obstacle:
                raise Refusal(f"Nothing was undone: the sale must stand. {obstacle}") from None
        moves.update(undone_by=storyteller)
        _keep(auction, bidding.restored(table_of(earlier), now))
        _catch_up(auction)


def follow(auction: Auction) -> None:
    """Bring a table up to date with stacks, characters and reversals."""
    with transaction.atomic():
        _catch_up(_held(auction.chronicle_id, auction.pk))


def follow_later(chronicle_id: int) -> None:
    """For a service that changes tokens. It waits for the commit, since following may sell a
    card, and a sale needs an entry of its own."""

    def follow_all() -> None:
        for auction in Auction.objects.filter(chronicle=chronicle_id, over=False):
            follow(auction)

    transaction.on_commit(follow_all, robust=True)


def check_storyteller(member: Member, does: str) -> None:
    if not member.is_storyteller:
        raise Refusal(f"Only a storyteller {does}.")


def check_tokens(chronicle: Chronicle) -> None:
    if not chronicle.book.karma.uses_tokens:
        raise Refusal("Characters here advance by XP alone. The house rule is under Karma.")


def check_ending(chronicle: Chronicle, chapter_id: int) -> None:
    """For starting a table or reopening one. One that is under way may outlast its chapter."""
    check_tokens(chronicle)
    if not Chapter.rows_of(chronicle.pk).filter(pk=chapter_id, stage=Stage.ENDING).exists():
        raise Refusal("Cards are auctioned after a chapter's story ends, and before it is closed.")


def _held(chronicle_id: int, pk: int) -> Auction:
    chronicle = lock(chronicle_id)
    found = Auction.objects.filter(chronicle=chronicle, pk=pk).select_related("chapter").first()
    if not found:
        raise Refusal("That table is not in this chronicle.")
    found.chronicle = found.chapter.chronicle = chronicle
    return found


def _proxy(member: Member, auction: Auction, table: Table, turn: Open | Raise | Pass) -> int | None:
    """Her id if she acts for the player whose turn it is, and None if she is that player."""
    seat = table.seats[table.turn]
    if seat.player == member.pk:
        return None
    if not member.runs_scenes:
        raise Refusal("It is not your turn.")
    if not isinstance(turn, Pass):
        check_storyteller(member, "bids for a player")
        if not member.oversees(seat.character):
            raise Refusal("You are shut out of her. Another storyteller must bid for her.")
    elif not (
        auction.chronicle.book.auction.staff_pass or (member.is_storyteller and turn.overrule)
    ):
        raise HouseRuled("By the house rules, staff do not pass for an absent player.")
    return member.pk


def _catch_up(auction: Auction) -> Table:
    table = table_of(auction)
    stock = stock_of(table)
    if not stock.reversed and (table.over or stock.seats == table.seats):
        return table
    return _record(None, auction, stock, *bidding.step(table, stock))


def _record(
    actor: Member | None, auction: Auction, command: Command, table: Table, events: Sequence[Event]
) -> Table:
    # One step sells one card at most, since the next has yet to be opened.
    sale = next((each for each in table.sales if each.prize is None), None)
    entry = _journal(auction, table, sale) if sale else None
    Move.objects.create(
        auction=auction,
        actor=actor,
        at=clock.now(),
        do=type(command).__name__,
        command=command.model_dump(mode="json", exclude_defaults=True),
        state=table.model_dump(mode="json"),
        events=[event.model_dump(exclude_defaults=True) for event in events],
        entry=entry,
    )
    _keep(auction, table)
    if not table.over:
        _call_once(auction, table)
    return table


def _journal(auction: Auction, table: Table, sale: Sale) -> Entry:
    """The sale is the act of whoever made the winning bid, not of the last to pass."""
    seat, card = table.seats[sale.seat], DECK[sale.card]
    members = Member.objects.filter(active=True).in_bulk([seat.player, sale.proxy or 0])
    buyer = members.get(sale.proxy or 0) or members[seat.player]
    if buyer.pk == seat.player:
        buyer.view_as_player()
    with open_entry(buyer, "auction.sell", f"Won {card.name} at auction") as entry:
        # A shut-out was checked when the bid was made, and must not jam the table now.
        entry.for_everyone = True
        character = entry.load_all(Character, [seat.character])[0]
        entry.rely_on_value(auction.chapter, "stage")
        sale.prize = sell_card(entry, auction.chapter, character, card, sale.amount).pk
    if sale.proxy:
        text = f"Staff bid for you, and you won {card.name} for {counted(sale.amount, 'token')}."
        tell([Word(seat.player, text, buyer.url("prize", sale.prize))])
    return entry.record


def _keep(auction: Auction, table: Table) -> None:
    auction.state, auction.over = table.model_dump(mode="json"), table.over
    auction.version += 1
    auction.save(update_fields=["state", "over", "version"])
    boards.tell_everyone(auction)


def _call_once(auction: Auction, table: Table) -> None:
    """One notice a table, and none for a player who has shown that she is there."""
    player = table.seats[table.turn].player
    if not auction.moves.filter(actor=player).exists():
        notice = Notice(
            member_id=player,
            text=f"It is your turn at table {auction.number}.",
            url=boards.address(auction),
            topic=f"auction {auction.pk}",
            at=clock.now(),
        )
        Notice.objects.bulk_create([notice], ignore_conflicts=True)
