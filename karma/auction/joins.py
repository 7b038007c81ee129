"""Where this subject joins the pages that span several."""

from functools import partial

from django.db import transaction

from chronicle.journal.writing import OpenEntry
from chronicle.models import Member, System
from chronicle.prepared import ME
from chronicle.refusal import Refusal
from karma.auction import services
from karma.auction.models import Auction
from karma.auction.reading import table_of, unfinished
from karma.cards.models import Prize
from karma.chapters.models import Chapter, Stage
from sheets.models import Character
from sheets.tokens.models import Stack
from sheets.waiting import Waiting, when


def leave_play(entry: OpenEntry, character: Character) -> None:
    if character.player_id:
        services.follow_later(entry.chronicle.pk)


def check_reversal(entry: OpenEntry) -> None:
    for chapter in entry.changed(Chapter, "stage"):
        if chapter.stage == Stage.PLAYING and unfinished(chapter):
            raise Refusal(f"An auction is under way in {chapter}. End its tables first.")
    if entry.changed(Prize):
        # A finished table too must stop showing the card as hers.
        for auction in Auction.objects.filter(moves__entry=entry.record.reverses_id, over=True):
            transaction.on_commit(partial(services.follow, auction), robust=True)
    stacks, characters = entry.changed(Stack), entry.changed(Character, "state")
    if stacks or characters:
        services.follow_later(entry.chronicle.pk)


@when(Auction.objects.filter(players=ME, over=False))
def waiting_for(member: Member) -> list[Waiting]:
    chronicle = member.chronicle
    if System.KARMA not in chronicle.systems or not chronicle.book.karma.uses_tokens:
        return []
    waiting = []
    for auction in Auction.objects.filter(players=member, over=False):
        table = table_of(auction)
        hers = table.turn == table.seat_of(member.pk)
        waiting.append(
            Waiting(
                f"Your turn at table {auction.number}" if hers else f"{auction} is bidding",
                "Bid, or pass." if hers else "You have a seat at the auction.",
                member.url("auction", auction.pk),
            )
        )
    return waiting
