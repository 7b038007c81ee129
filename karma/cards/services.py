"""Selling a card, applying it, and giving its tokens back."""

from collections.abc import Sequence

from chronicle.figures import counted, listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from karma.cards.models import Prize, PrizeStage
from karma.cards.reading import Record, record_of
from karma.cards.rules.choices import Change, only_choice, plan, why_useless
from karma.cards.rules.deck import Card
from karma.cards.rules.effects import EFFECTS
from karma.cards.using import Evidence, record_word
from karma.chapters.models import Chapter
from sheets.characters.reading import may_play, refuse_unless
from sheets.characters.rules import cap
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character
from sheets.purchases.models import Purchase, Stage
from sheets.purchases.requests import check_approver
from sheets.purchases.reversal import close
from sheets.tokens.models import Stack
from sheets.tokens.services import spend_tokens
from sheets.traits.services import set_traits, trait_row


def sell_card(
    entry: OpenEntry, chapter: Chapter, character: Character, card: Card, price: int
) -> Prize:
    spend_tokens(entry, character, price, f"{card.name} went for {counted(price, 'token')}")
    prize = Prize(chapter=chapter, character=character, card=card.key, price=price)
    prize.payer_id, prize.stage = character.player_id, PrizeStage.WON
    return entry.create(prize)


def terms(changes: Sequence[Change]) -> str:
    """What she was shown, to be compared when she presses the button."""
    return "; ".join(map(str, changes))


def apply_card(
    member: Member,
    prize: Prize,
    names: Sequence[str] = (),
    *,
    word: bool = False,
    note: str = "",
    seen: str | None = None,
    override: bool = False,
    reason: str = "",
) -> list[Change]:
    """`names` has a trait for each of the card's gifts, unless it leaves only one choice.

    A specialisation is named "Stealth: Crowds". `word` is her word that she used the trait.
    """
    with open_entry(member, "card.apply", "", reason=reason) as entry:
        book, (prize, character) = entry.chronicle.book, _take_up(entry, prize)
        refuse_unless(may_play(member, character), character)
        chapter = entry.load(prize.chapter)
        record = record_of(book, chapter, character)
        her, card = record.winner, prize.tarot
        if not names and (why_not := why_useless(book, her, card, with_word=True)):
            raise Refusal(f"{why_not} A storyteller can override that, or refund the card.")
        changes = plan(book, her, card, names or only_choice(book, her, card))
        if seen not in (None, terms(changes)):
            raise Refusal(f"Her sheet has changed, so this is now {terms(changes)}. Look again.")
        _check_rules(entry, member, character, changes, override=override)
        gave = []
        for gift, change in zip(EFFECTS[card], changes, strict=True):
            if change.needs_word and not word:
                raise Refusal(
                    f"No roll shows that she used {change.name} this chapter. "
                    "Give her word that she did, or choose another."
                )
            how = _rest_on_use(entry, prize, record, change, note) if gift.used else ""
            gave.append(f"{change}{how}")
            if gift.what == "discipline":
                entry.rely_on_value(character, "kind")
            _write(entry, character, prize, change)
        entry.record.title = f"Applied {prize}: {listed([str(each) for each in changes])}"
        entry.rely_on_births(Prize, [prize.pk])
        entry.set(prize, "stage", PrizeStage.APPLIED)
        entry.set(prize, "outcome", "; ".join(gave))
        if member.is_staff:
            flag_own(entry, [character])
        said = f"{member} applied {prize} for {character}: {terms(changes)}."
        tell_player(member, character, said, member.url("prize", prize.pk))
    return changes


def refund_card(storyteller: Member, prize: Prize, *, reason: str) -> None:
    with open_entry(storyteller, "card.refund", f"Refunded {prize}", reason=reason) as entry:
        prize, character = _take_up(entry, prize)
        check_approver(entry, storyteller, character)
        if not reason.strip():
            raise Refusal("Give a reason for the refund. Her player will read it.")
        give_back(entry, prize)
        said = f"{character}: {prize} was refunded, for {counted(prize.price, 'token')}. {reason}"
        tell_player(storyteller, character, said, storyteller.url("prize", prize.pk))


def give_back(entry: OpenEntry, prize: Prize) -> None:
    stack = entry.load(Stack.objects.get(member=prize.payer_id or 0))
    entry.add(stack, "tokens", prize.price, about=prize.character_id)
    entry.set(prize, "stage", PrizeStage.REFUNDED)


def _take_up(entry: OpenEntry, prize: Prize) -> tuple[Prize, Character]:
    prize = entry.load(prize)
    if not prize.stage:
        raise Refusal(f"The sale of {prize} was reversed.")
    if not prize.is_waiting:
        raise Refusal(f"{prize} was already {prize.stage}.")
    return prize, entry.load_all(Character, [prize.character_id])[0]


def _check_rules(
    entry: OpenEntry,
    member: Member,
    character: Character,
    changes: Sequence[Change],
    *,
    override: bool,
) -> None:
    if not (broken := [each.obstacle for each in changes if each.obstacle]):
        return
    if not (override and member.is_storyteller):
        raise Refusal(f"{' '.join(broken)} Choose another, unless a storyteller overrides it.")
    check_approver(entry, member, character)
    entry.depart_from(broken, instead=True)


def _rest_on_use(entry: OpenEntry, prize: Prize, record: Record, change: Change, note: str) -> str:
    shown = record.evidence.get(change.key) or Evidence(
        word=record_word(entry, prize.chapter, prize.character, change.key, note)
    )
    if shown.word:
        word = entry.load(shown.word)
        entry.rely_on_value(word, "given")
        entry.add(word, "cards", 1)
    elif shown.entry_id:
        entry.rely_on([shown.entry_id])
    return f", used this chapter by {shown.source}"


def _write(entry: OpenEntry, character: Character, prize: Prize, change: Change) -> None:
    book, (group, name) = entry.chronicle.book, change.key
    if change.rests_on and (skill := trait_row(entry, character, change.rests_on)):
        entry.rely_on_value(skill, "rating")
    if row := trait_row(entry, character, change.key):
        entry.rely_on_value(row, "rating")
        # Dots that she earned in the story stay hers to pay for, while there is room for them.
        limit = cap(book, book.group[group], character.generation)
        if row.earned and limit is not None:
            entry.set(row, "earned", max(min(row.earned, limit - change.now), 0))
    set_traits(entry, character, {change.key: change.now})
    # It was priced for the old rating, and would go on holding her XP.
    asked = Purchase.objects.filter(
        character=character, stage=Stage.PENDING, group=group, name__iexact=name
    )
    for purchase in entry.load_all(Purchase, asked.values_list("pk", flat=True)):
        close(entry, character, purchase, f"{prize} gave her that instead.")
