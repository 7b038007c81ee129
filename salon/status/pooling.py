"""Many together stripping one Status from someone greater than any of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from chronicle.figures import listed
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.refusal import Refusal
from chronicle.written import written_once
from salon.offices.reading import holds, seen
from salon.status import rules, services
from salon.status.models import Pledge, Stage
from salon.status.reading import marks_of, permanent_of
from salon.status.recording import Right, check_about, tell_of, who
from sheets.characters.models import GONE
from sheets.characters.reading import may_play, refuse_unless
from sheets.models import Character, Trait
from sheets.roster.naming import name_for, public_name, with_faces


@dataclass(frozen=True)
class Gathering:
    target: Character
    name: str
    body: str
    needed: int
    # Each pledge, with what the reader calls its maker.
    pledges: Sequence[tuple[Pledge, str]]

    @property
    def gathered(self) -> int:
        return sum(pledge.amount for pledge, _ in self.pledges)


def gatherings(reader: Member, character: Character) -> list[Gathering]:
    """Those that she is in or could join. Only staff see those against her."""
    custom = reader.chronicle.book.status
    on_the_council = holds(character, [custom.council])

    def is_shown(each: Pledge) -> bool:
        of_her_body = each.clan == character.claimed_clan if each.clan else on_the_council
        open_to_her = of_her_body or each.character_id == character.pk
        if reader.is_staff:
            about_her = open_to_her or each.target_id == character.pk
            return about_her and reader.oversees(each.character_id, each.target_id)
        return open_to_her and each.target.revealed and each.target.player_id != reader.pk

    grouped = defaultdict(list)
    for each in _gathering(reader.chronicle_id):
        if is_shown(each):
            grouped[each.target, each.clan, each.needed].append(
                (each, name_for(reader, each.character))
            )
    return [
        Gathering(target, name_for(reader, target), clan or custom.council, needed, pledges)
        for (target, clan, needed), pledges in grouped.items()
    ]


def pledge(entry: OpenEntry, character: Character, target: Character, amount: int) -> None:
    """It replaces her earlier pledge. Nobody pays until the pledges are enough."""
    check_about(entry, target)
    clan = _body(entry, character, target)
    mark = rules.next_to_go([each for each in marks_of(target) if each.counts])
    if not mark or mark.office:
        raise Refusal(f"{who(entry, target)} has no Status that can be stripped.")
    hers = _waiting(entry.chronicle.pk).filter(character=character)
    promised = sum(hers.exclude(target=target).values_list("amount", flat=True))
    free = max(0, rules.spare(marks_of(character)) - promised)
    if not 1 <= amount <= free:
        raise Refusal(
            f"{character} has {free} permanent Status free to pledge. Acknowledgment, "
            "an office's traits and what she has pledged elsewhere do not count."
        )
    for earlier in entry.load_all(Pledge, hers.filter(target=target).values_list("pk", flat=True)):
        entry.set(earlier, "stage", Stage.WITHDRAWN.value)
    why = entry.record.reason
    entry.create(Pledge(character=character, target=target, clan=clan, amount=amount, why=why))
    _strip_if_enough(entry, target, clan)


def withdraw(member: Member, promise: Pledge) -> None:
    with open_entry(member, "status.unpledge", "Withdrew a pledge of Status") as entry:
        promise = entry.load(promise)
        refuse_unless(may_play(member, promise.character), promise.character)
        if promise.stage != Stage.WAITING:
            raise Refusal("That pledge has already been paid or withdrawn.")
        entry.set(promise, "stage", Stage.WITHDRAWN.value)


@written_once
def _gathering(chronicle_id: int) -> Rows:
    found = _waiting(chronicle_id).annotate(needed=_permanent("target_id"))
    return with_faces(found, "character", "target")


def _waiting(chronicle_id: int) -> QuerySet[Pledge]:
    return Pledge.objects.filter(chronicle_id=chronicle_id, stage=Stage.WAITING).order_by("pk")


def _permanent(of: str) -> Coalesce:
    rows = Trait.objects.filter(character_id=OuterRef(of), group=rules.SECT).values("character")
    return Coalesce(Subquery(rows.annotate(total=Sum("rating")).values("total")), 0)


def _body(entry: OpenEntry, character: Character, target: Character) -> str:
    """The clan that she pools with, or nothing for the council. Only public facts decide it."""
    custom, clan = entry.chronicle.book.status, character.claimed_clan
    # As the court sees them, or a refusal would tell of an end that is not announced.
    theirs = list(seen(entry.chronicle.pk).filter(character=target).values_list("office", "clan"))
    if any(office == custom.ruler for office, _ in theirs) and holds(character, [custom.council]):
        return ""
    if rules.same_clan(clan, target.claimed_clan):
        speaks = (custom.council, clan) in theirs
        known = Character.rows_of(entry.chronicle.pk).filter(claimed_clan=clan, revealed=True)
        about = known.exclude(state__in=GONE, announced=True).annotate(has=_permanent("pk"))
        if speaks or not about.filter(has__gt=permanent_of(target)).exists():
            return clan
    raise Refusal(
        f"Status is pooled by a clan against its elder, or by the {custom.council} against the "
        f"{custom.ruler}. The elder is the clan's {custom.council}, or whoever claims it and "
        f"has the most Status. {who(entry, target)} is none of these to {character}."
    )


def _strip_if_enough(entry: OpenEntry, target: Character, clan: str) -> None:
    council = entry.chronicle.book.status.council
    ids = _waiting(entry.chronicle.pk).filter(target=target, clan=clan).values_list("pk", flat=True)
    pledges = entry.load_all(Pledge, ids)
    makers = entry.load_all(Character, [each.character_id for each in pledges])
    # She may have lost Status, or her place in the clan or the council, since she pledged.
    free = {
        each: rules.spare(marks_of(each))
        for each in makers
        if (each.claimed_clan == clan if clan else holds(each, [council]))
    }
    good = []
    for promise, maker in zip(pledges, makers, strict=True):
        good.append(min(promise.amount, free.get(maker, 0)))
        free[maker] = free.get(maker, 0) - good[-1]
    shares = rules.shares(good, permanent_of(target))
    if shares is None:
        return
    payers = [public_name(each) for each, share in zip(makers, shares, strict=True) if share]
    together = f"the {clan or council} together"
    entry.record.title = "Stripped Status by pooling"
    why = f"{entry.record.reason}\nPooled by {listed(payers, most=30)}."
    services.strip(entry, target, Right(together, why=why))
    for promise, maker, share in zip(pledges, makers, shares, strict=True):
        entry.set(promise, "stage", Stage.DONE.value)
        services.pay_permanent(entry, maker, Right(together, why=promise.why), share)
        news = f"The pledges against {public_name(target)} were enough. {maker} paid {share}."
        tell_of(entry, maker, news)
