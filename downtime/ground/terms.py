"""Hunting rights: asked or offered, agreed by the other side, and ended by either."""

from typing import NamedTuple

from django.urls import reverse

from chronicle.figures import listed
from chronicle.journal.tracking import Audience
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.ground.models import ALIVE, PROPOSED, Payment, Stage, Terms
from downtime.ground.reading import folio_of
from downtime.ground.voices import override, send_word, speak, still_about, veil
from downtime.town.models import Fief
from salon.boons.seeing import known_gone
from sheets.items.approval import check_approver
from sheets.items.reading import speaks_for
from sheets.models import Character
from sheets.roster.naming import face


class Price(NamedTuple):
    payment: str
    rank: str = ""
    words: str = ""


class Move(NamedTuple):
    button: str
    done: str
    stages: tuple[Stage, ...]
    to: Stage


MOVES = {
    "agree": Move("Agree to them", "agreed", PROPOSED, Stage.AGREED),
    "decline": Move("Decline them", "declined", PROPOSED, Stage.DECLINED),
    "withdraw": Move("Withdraw them", "withdrew", PROPOSED, Stage.WITHDRAWN),
    "end": Move("End them", "ended", (Stage.AGREED,), Stage.ENDED),
}


def propose(
    member: Member, fief: Fief, tenant: Character, price: Price, *, reason: str = ""
) -> Terms:
    """Ask as the tenant or offer as the holder. A storyteller's reason settles them at once."""
    with open_entry(member, "ground.propose", f"Named terms for {fief}", reason=reason) as entry:
        fief, tenant = entry.load(fief), entry.load(tenant)
        fief.refuse_if_retired()
        holder = folio_of(fief).holder
        if not holder:
            raise Refusal(f"The register names no holder for {fief}. Anyone may hunt there.")
        if holder == tenant:
            raise Refusal(f"{face(holder)} holds {fief}, and needs no terms there.")
        still_about(member, tenant)
        if Terms.objects.filter(fief=fief, tenant=tenant, stage__in=ALIVE).exists():
            if not (speaks_for(member, tenant) or speaks_for(member, holder) or member.is_staff):
                raise Refusal("Terms are asked by who would hunt, or offered by the holder.")
            raise Refusal(f"{face(tenant)} has terms for {fief} already, or awaits an answer.")
        _check_price(entry, member, price)
        stage, by = _opening(entry, member, tenant, holder)
        terms = Terms(
            fief=fief,
            tenant=tenant,
            holder=holder,
            stage=stage.value,
            since=entry.chronicle.night,
            **price._asdict(),
        )
        veil(entry, terms, tenant, by=by)
        entry.create(terms)
        news = {
            Stage.ASKED: f"{face(tenant)} asks to hunt in {fief}",
            Stage.OFFERED: f"{face(holder)} offers hunting rights in {fief}",
            Stage.AGREED: f"{face(tenant)} may hunt in {fief}",
        }[stage]
        send_word(entry, [tenant, holder], f"{news}, for {terms.price}.", _url(entry, terms))
    return terms


def _check_price(entry: OpenEntry, member: Member, price: Price) -> None:
    book = entry.chronicle.book
    if price.payment != Payment.BOON:
        if price.payment not in Payment.values or price.rank:
            raise Refusal("Rent is a boon, information or a chore.")
        if not price.words:
            raise Refusal("Say what information, or which chore.")
    elif price.rank not in book.boons.ranks:
        raise Refusal(f"There is no {price.rank} boon here.")
    elif price.rank not in book.ground.rent_ranks:
        usual = listed(book.ground.rent_ranks) or "none"
        override(entry, member, f"The boons that may be asked as rent are: {usual}.", [])


def _opening(
    entry: OpenEntry, member: Member, tenant: Character, holder: Character
) -> tuple[Stage, Character]:
    spoken = [each for each in (tenant, holder) if speaks_for(member, each)]
    if member.is_storyteller and (entry.record.reason or not spoken):
        override(entry, member, "Terms need the word of both sides.", [tenant, holder])
        return Stage.AGREED, spoken[0] if spoken else tenant
    if not spoken:
        raise Refusal("Terms are asked by who would hunt, or offered by the holder.")
    # A storyteller's own character waits for an answer like anyone else's.
    by = max(spoken, key=lambda each: bool(each.player_id))
    speak(entry, member, by)
    if len(spoken) == 2 and tenant.player_id == holder.player_id:
        return Stage.AGREED, by
    return Stage.ASKED if by == tenant else Stage.OFFERED, by


def whose_move(terms: Terms, word: str) -> list[Character]:
    if terms.stage not in MOVES[word].stages:
        return []
    if word == "end":
        return [terms.tenant, terms.holder]
    by_tenant = (terms.stage == Stage.ASKED) == (word == "withdraw")
    return [terms.tenant if by_tenant else terms.holder]


def moves_for(member: Member, terms: Terms) -> list[str]:
    """A storyteller is offered every move, since she may make any as an override."""
    return [
        word
        for word in MOVES
        for sides in [whose_move(terms, word)]
        if any(
            member.is_storyteller or (speaks_for(member, each) and not known_gone(member, each))
            for each in sides
        )
    ]


def make_move(member: Member, terms: Terms, word: str, *, reason: str = "") -> None:
    move = MOVES[word]
    title = f"{move.done.capitalize()} terms for {terms.fief}"
    with open_entry(member, f"ground.{word}", title, reason=reason) as entry:
        terms = entry.load(terms)
        if not (sides := whose_move(terms, word)):
            now = terms.get_stage_display().lower() or "reversed"
            raise Refusal(f"Those terms are now {now}, so nothing was done.")
        by = next((each for each in sides if speaks_for(member, each)), sides[-1])
        speak(entry, member, by)
        other = terms.holder if by == terms.tenant else terms.tenant
        if move.to == Stage.AGREED:
            terms.fief.refuse_if_retired()
            if member.is_storyteller and not by.player_id:
                check_approver(entry, member, other, by.pk)
            entry.set(terms, "since", entry.chronicle.night)
        veil(entry, terms, terms.tenant, by=by)
        entry.set(terms, "stage", move.to.value)
        who = face(by) if speaks_for(member, by) else "The court"
        if move.to != Stage.AGREED:
            entry.set(terms, "ending", f"{who} {move.done} them")
        news = f"{who} {move.done} the terms for hunting in {terms.fief}."
        send_word(entry, [by, other], news, _url(entry, terms))


def lapse(entry: OpenEntry, terms: Terms, why: str) -> None:
    terms.readers = Audience.PLAYER
    entry.set(
        terms, "stage", (Stage.ENDED if terms.stage == Stage.AGREED else Stage.WITHDRAWN).value
    )
    entry.set(terms, "ending", why)
    news = f"{why}, so the terms for hunting in {terms.fief} are at an end."
    send_word(entry, [terms.tenant, terms.holder], news, _url(entry, terms))


def _url(entry: OpenEntry, terms: Terms) -> str:
    return reverse("terms", args=[entry.chronicle.slug, terms.pk])
