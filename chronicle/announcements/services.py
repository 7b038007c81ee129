import re
from collections.abc import Iterable

from django.db import transaction

from chronicle import clock
from chronicle.journal.writing import lock
from chronicle.models import Announcement, Letter, Member, Notice, Role, Webhook
from chronicle.outbox import dispatch
from chronicle.refusal import Refusal

LONGEST = 6000
EXCERPT = 240
PATH = re.compile(r"/(?!/)[\w/?=&#%.~-]{0,199}", re.ASCII)


@transaction.atomic
def announce(storyteller: Member, text: str, url: str = "") -> Announcement:
    """Tell the whole chronicle, and its Discord channel. `url` is a path within the site."""
    text = "\n".join(text.strip().splitlines())
    if not text:
        raise Refusal("An announcement needs some words.")
    if len(text) > LONGEST:
        raise Refusal(f"An announcement holds {LONGEST:,} characters; this has {len(text):,}.")
    if url and not PATH.fullmatch(url):
        raise Refusal("An announcement can link only to a page of this site.")
    _take_the_floor(storyteller)
    here, at = storyteller.chronicle_id, clock.now()
    made = Announcement.objects.create(
        chronicle_id=here, author=storyteller, text=text, url=url, at=at
    )
    line = " ".join(text.split())
    if len(line) > EXCERPT:
        line, url = f"{line[:EXCERPT].rstrip()}…", ""
    url = url or storyteller.url("announcements")
    members = Member.objects.filter(chronicle_id=here, active=True)
    Notice.objects.bulk_create(
        Notice(
            member_id=pk, text=line, url=url, at=at, announcement=made, read=pk == made.author_id
        )
        for pk in members.values_list("pk", flat=True)
    )
    if Webhook.objects.filter(chronicle_id=here).exists():
        Letter.objects.create(kind=Letter.Kind.ANNOUNCEMENT, chronicle_id=here, announcement=made)
        dispatch.soon()
    return made


@transaction.atomic
def withdraw(storyteller: Member, announcement: Announcement) -> None:
    """Take it off the page, out of every inbox, and out of whatever has not yet left."""
    _take_the_floor(storyteller)
    here = storyteller.chronicle_id
    standing = Announcement.objects.filter(pk=announcement.pk, chronicle_id=here, withdrawn=False)
    if not standing.update(withdrawn=True):
        raise Refusal("That announcement has already been withdrawn.")
    Notice.objects.filter(member__chronicle_id=here, announcement=announcement).delete()
    Letter.objects.filter(announcement=announcement).drop("The announcement was withdrawn.")


def mark_seen(member: Member, shown: Iterable[Announcement]) -> None:
    """She has these before her in full, so they are not news in her inbox or her mail."""
    unread = Notice.objects.filter(member=member, read=False, announcement__in=list(shown))
    if unread.exists():
        unread.update(read=True)


def _take_the_floor(member: Member) -> None:
    lock(member.chronicle_id)
    if not Member.objects.filter(pk=member.pk, role=Role.STORYTELLER, active=True).exists():
        raise Refusal("Only a storyteller can make or withdraw an announcement.")
