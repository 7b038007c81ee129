"""Links by which imported players claim their characters."""

import secrets
from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from chronicle import clock
from chronicle.figures import listed
from chronicle.journal.writing import CLAIM_LINK, Machine, lock, open_entry
from chronicle.models import Line, Member, Role, User
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from desk.imports.models import Claimant
from desk.imports.run import digest, folded
from sheets.models import Character

LASTS = timedelta(days=90)


def mark_of(name: str) -> str:
    return digest("player", folded(name))


def new_link(chronicle_id: int, name: str) -> Claimant:
    return _issued(Claimant(chronicle_id=chronicle_id, name=name, mark=mark_of(name)))


def _issued(link: Claimant) -> Claimant:
    link.token, link.revoked = secrets.token_urlsafe(24), False
    link.issued_at, link.expires_at = clock.now(), clock.now() + LASTS
    return link


def _unclaimed(chronicle_id: int) -> QuerySet[Character]:
    return Character.rows_of(chronicle_id).filter(player=None).exclude(awaits="")


def awaiting(chronicle_id: int) -> defaultdict[str, list[Character]]:
    """The unclaimed characters, by their player's mark."""
    found = defaultdict(list)
    for character in _unclaimed(chronicle_id).order_by("name"):
        found[mark_of(character.awaits)].append(character)
    return found


def last_step_down(chronicle_id: int) -> datetime | None:
    """When someone last ceased to be a storyteller."""
    gone = Member.rows_of(chronicle_id).filter(role=Role.STORYTELLER, active=False)
    lines = Line.objects.filter(
        Q(field="role", before=Role.STORYTELLER.value)
        | Q(field="active", subject_id__in=gone.values("pk")),
        chronicle_id=chronicle_id,
        subject=Member.subject,
    )
    return lines.order_by("-pk").values_list("entry__at", flat=True).first()


def vetted(chronicle_id: int, *links: Claimant) -> list[Claimant]:
    """Any storyteller can read every link, and could come back by one under another name."""
    since = last_step_down(chronicle_id)
    for link in links:
        link.exposed = bool(since and link.issued_at < since)
    return list(links)


def names_awaiting(chronicle_id: int, *links: Claimant) -> list[list[str]]:
    """For each of these unused links, the names of the characters that it hands over."""
    # A mark is a digest of the folded name, and is slow to make for everyone.
    found: dict[str, list[str]] = {folded(link.name): [] for link in links}
    for name, player in _unclaimed(chronicle_id).values_list("name", "awaits"):
        if (hers := found.get(folded(player))) is not None:
            hers.append(name)
    return [sorted(found[folded(link.name)], key=str.casefold) for link in links]


def links_for(storyteller: Member, words: str = "") -> QuerySet[Claimant]:
    """A link opens its characters' sheets, so she sees none for one whom she is shut out of."""
    here = storyteller.chronicle_id
    links = Claimant.objects.filter(chronicle_id=here, member=None)
    if shut := storyteller.shut_out_of:
        links = links.exclude(mark__in=_marks(_unclaimed(here).filter(pk__in=shut)))
    if words:
        hers = _marks(_unclaimed(here).filter(name__icontains=words))
        links = links.filter(Q(name__icontains=words) | Q(mark__in=hers))
    return links.order_by("name", "pk")


def lapsed_for(storyteller: Member) -> QuerySet[Claimant]:
    """All but those that were withdrawn on purpose."""
    lapsed = Q(expires_at__lte=clock.now())
    if since := last_step_down(storyteller.chronicle_id):
        lapsed |= Q(issued_at__lt=since)
    return links_for(storyteller).filter(lapsed, revoked=False)


def _marks(unclaimed: QuerySet[Character]) -> set[str]:
    return set(map(mark_of, unclaimed.values_list("awaits", flat=True)))


@transaction.atomic
def reissue(link: Claimant, *, revoke: bool) -> None:
    """Either way, the old address stops working."""
    lock(link.chronicle_id)
    link = _as_it_stands(link)
    if link.member_id:
        raise Refusal(f"{link.member} has already used that link.")
    if revoke:
        link.revoked = True
    else:
        _issued(link)
    link.save()


@transaction.atomic
def renew_lapsed(storyteller: Member) -> None:
    lock(storyteller.chronicle_id)
    for link in lapsed_for(storyteller):
        _issued(link).save()


def _as_it_stands(link: Claimant) -> Claimant:
    if found := Claimant.objects.filter(pk=link.pk, token=link.token).first():
        return found
    raise Refusal("This link has just been replaced.")


@transaction.atomic
def claim(user: User, link: Claimant) -> list[Character]:
    chronicle = lock(link.chronicle_id)
    [link] = vetted(chronicle.pk, _as_it_stands(link))
    if link.lapse:
        raise Refusal(f"This link {link.lapse}. Ask a storyteller for a new one.")
    member = Member.objects.filter(chronicle=chronicle, user=user).first()
    if member and not member.active and member.removed_at and member.removed_at >= link.issued_at:
        raise Refusal("You were removed after this link was made. Ask a storyteller for a new one.")
    characters = awaiting(chronicle.pk)[link.mark]
    if member and any(each.pk in member.shut_characters for each in characters):
        raise Refusal("You are shut out of one of these characters. Ask to be let back in first.")
    with open_entry(
        Machine(chronicle.pk, CLAIM_LINK), "import.claim", "Claimed by her player"
    ) as entry:
        if not member:
            member = entry.create(Member(user=user, name=user.shown_name, role=Role.PLAYER))
        elif not member.active:
            entry.set(member, "role", Role.PLAYER)
            entry.set(member, "active", True)
        for character in characters:
            entry.set(character, "player_id", member.pk)
    Character.objects.filter(pk__in=[each.pk for each in characters]).update(awaits="")
    Claimant.objects.filter(pk=link.pk).update(member=member, name="")
    storytellers = chronicle.members.filter(role=Role.STORYTELLER, active=True)
    said = f"{member} used {link.name}'s link"
    said += f" and claimed {listed([each.name for each in characters])}." if characters else "."
    tell(
        Word(each.pk, said, each.url("members"))
        for each in storytellers
        if each != member and each.oversees(*(her.pk for her in characters))
    )
    return characters
