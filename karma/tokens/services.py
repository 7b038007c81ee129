"""A chapter's tokens: dealt, given to another player, and adjusted."""

from django.urls import reverse

from chronicle.figures import counted
from chronicle.journal.writing import SCHEDULE, Machine, OpenEntry, open_entry
from chronicle.models import Member, System
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from karma.auction.services import follow_later
from karma.chapters.models import Chapter
from karma.chapters.reading import UNDER_WAY, current_chapter
from karma.tokens import rules
from karma.tokens.models import Nomination, Ration
from karma.tokens.reading import ADJUST, not_yet_dealt, one_each, playing, ungiven
from sheets.characters.staff import tell_player
from sheets.models import Character
from sheets.purchases.requests import check_approver
from sheets.roster.naming import face, name_for
from sheets.tokens.services import grant_tokens, spend_tokens

DEAL = ("tokens.deal", "Dealt the chapter's tokens")
NO_TOKENS = "This chronicle advances by XP alone. A storyteller turns tokens on in the house rules."


def deal_rations(entry: OpenEntry, chapter: Chapter, *, only: Member | None = None) -> None:
    """Give the chapter's tokens to each player who has not had them."""
    karma, waiting = entry.chronicle.book.karma, not_yet_dealt(chapter)
    owed = one_each(waiting.filter(player=only) if only else waiting)
    if not (karma.uses_tokens and owed):
        return
    entry.rely_on_births(Chapter, [chapter.pk])
    left = ungiven(Ration.objects.filter(member__in=owed))
    url = reverse("karma", args=[entry.chronicle.slug])
    for member, character in owed.items():
        ration = Ration(chapter=chapter, member_id=member, character=character, tokens=karma.tokens)
        ration.to_give = rules.to_give(karma, left.get(member, 0))
        with entry.routine():
            entry.create(ration)
        grant_tokens(entry, character, karma.tokens)
    follow_later(entry.chronicle.pk)
    news = f"{chapter} brings you {counted(karma.tokens, 'karma token')}."
    tell(Word(member, news, url) for member in owed if member != entry.record.actor_id)


def deal_to_newcomers(chronicle_id: int) -> None:
    """For whoever has come by a character since the chapter began. Safe at any time."""
    with open_entry(Machine(chronicle_id, SCHEDULE), *DEAL) as entry:
        if chapter := current_chapter(chronicle_id):
            deal_rations(entry, chapter)


def take_tokens(player: Member) -> bool:
    """A newcomer need not wait for the schedule. Returns whether any were hers to take."""
    with open_entry(player, *DEAL) as entry:
        if chapter := current_chapter(entry.chronicle.pk):
            deal_rations(entry, chapter, only=player)
        return bool(entry.changed(Ration))


def with_newcomers() -> list[int]:
    """The ids of the chronicles in which a player has yet to be dealt her tokens."""
    return [
        each.chronicle_id
        for each in Chapter.objects.filter(stage__in=UNDER_WAY).select_related("chronicle")
        if System.KARMA in each.chronicle.systems
        and each.chronicle.book.karma.uses_tokens
        and not_yet_dealt(each).exists()
    ]


def nominate(player: Member, to: Character, why: str) -> Nomination:
    # An entry of its own, so that reversing the nomination does not take her tokens too.
    take_tokens(player)
    with open_entry(player, "tokens.nominate", "A token was nominated", reason=why) as entry:
        to = entry.load(to)
        if not entry.chronicle.book.karma.uses_tokens:
            raise Refusal(NO_TOKENS)
        if not (chapter := current_chapter(entry.chronicle.pk)):
            raise Refusal("No chapter is under way. Nominate someone in the next.")
        if to.player_id == player.pk:
            raise Refusal(
                "This token can only go to another player: not to yourself, or to any character "
                "of yours."
            )
        hers = Ration.objects.filter(chapter=chapter, member=player, dealt=True)
        if not (ration := hers.first()):
            raise Refusal("Only a player with a character has a token to give.")
        if ungiven(hers)[player.pk] < 1:
            raise Refusal(f"You have no token left to give in {chapter}.")
        if not to.player or not to.player.active or to.visiting:
            raise Refusal(f"A token for {name_for(player, to)} would reach no player here.")
        if not why.strip():
            raise Refusal("Say in a few words what she did.")
        entry.rely_on_births(Ration, [ration.pk])
        own = one_each(playing(entry.chronicle.pk).filter(player=player))
        giver = own.get(player.pk, ration.character)
        made = Nomination(
            chapter=chapter, giver=player, character=giver, receiver=to.player, to=to, why=why
        )
        entry.create(made)
        grant_tokens(entry, to, 1)
        follow_later(entry.chronicle.pk)
        news = f"{face(giver)}'s player gave you a karma token: {why}"
        tell([Word(to.player.pk, news, player.url("karma"))])
    return made


def adjust_tokens(
    storyteller: Member, character: Character, change: int, *, reason: str, staff_note: str = ""
) -> None:
    why = {"reason": reason, "staff_note": staff_note}
    with open_entry(storyteller, ADJUST, "Adjusted karma tokens", **why) as entry:
        character = entry.load(character)
        check_approver(entry, storyteller, character)
        if not entry.chronicle.book.karma.uses_tokens:
            raise Refusal(NO_TOKENS)
        if not reason.strip():
            raise Refusal("An adjustment needs a reason.")
        if not change:
            raise Refusal("Give or take at least one token.")
        tokens = counted(abs(change), "karma token")
        if change > 0:
            grant_tokens(entry, character, change)
        else:
            spend_tokens(entry, character, -change, f"That takes {tokens}")
        follow_later(entry.chronicle.pk)
        news = f"{storyteller} {'gave you' if change > 0 else 'took'} {tokens}: {reason}"
        tell_player(storyteller, character, news, storyteller.url("karma"))
