"""Rent falls due with the month's first night."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from django.urls import reverse

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member, System
from chronicle.notices.services import Word, tell
from chronicle.refusal import Refusal
from downtime.ground import rules
from downtime.ground.models import Due, Payment, Rent, Stage, Terms
from downtime.ground.voices import send_word, speak, veil
from salon.boons.recording import Debt, write_confirmed
from sheets.items.approval import check_approver
from sheets.roster.naming import face, public_name


def rents_fall_due(entry: OpenEntry, *, since: date) -> None:
    """Once for each month that has begun after `since`, in the same queries however many pay."""
    chronicle = entry.chronicle
    months = rules.first_nights(since, chronicle.night)
    if not months or System.HUNTING not in chronicle.systems:
        return
    agreed = Terms.objects.filter(chronicle=chronicle, stage=Stage.AGREED, fief__retired=False)
    standing = list(agreed.select_related("fief", "tenant", "holder").order_by("pk"))
    rents = [
        Rent(terms=terms, holder=terms.holder, month=month, state=Due.OWED.value)
        for month in months
        for terms in standing
    ]
    # A rank that a house rule has since abolished must not stop the night: it is simply owed.
    in_boons = [
        rent
        for rent in rents
        if rent.terms.payment == Payment.BOON and rent.terms.rank in chronicle.book.boons.ranks
    ]
    debts = [Debt(each.terms.tenant, each.holder, each.terms.rank, str(each)) for each in in_boons]
    with entry.routine():
        for rent, boon in zip(in_boons, write_confirmed(entry, debts), strict=True):
            rent.boon, rent.state = boon, Due.WRITTEN.value
        entry.create_all(rents)
    tell(_notices(chronicle, standing, len(months)))


def _notices(chronicle: Chronicle, standing: Sequence[Terms], months: int) -> Iterator[Word]:
    lets = defaultdict(list)
    times = f", for {months} months" if months > 1 else ""
    for terms in standing:
        lets[terms.holder].append(terms)
        if terms.tenant.player_id and not terms.tenant.is_gone:
            owed = f"{terms.tenant} owes {public_name(terms.holder)} {terms.rent}"
            url = reverse("terms", args=[chronicle.slug, terms.pk])
            yield Word(terms.tenant.player_id, f"Rent for {terms.fief}: {owed}{times}.", url)
    for holder, hers in lets.items():
        if holder.player_id and not holder.is_gone:
            text = f"Rent fell due to {holder} from {counted(len(hers), 'tenant')}{times}."
            url = f"{reverse('my_ground', args=[chronicle.slug])}?as={holder.pk}"
            yield Word(holder.player_id, text, url)


def settle(member: Member, rent: Rent, *, forgive: bool = False, reason: str = "") -> None:
    """Its holder marks information or a chore done, or lets it go."""
    state = Due.FORGIVEN if forgive else Due.DONE
    title = f"Marked {state.value}: {rent}"
    with open_entry(member, "ground.rent", title, reason=reason) as entry:
        rent = entry.load(rent)
        tenant = rent.terms.tenant
        speak(entry, member, rent.holder)
        if rent.state != Due.OWED:
            raise Refusal("That rent is no longer owed. A boon is settled on its own page.")
        if member.is_storyteller and not rent.holder.player_id:
            check_approver(entry, member, tenant, rent.holder_id)
        veil(entry, rent, tenant, by=rent.holder)
        entry.set(rent, "state", state.value)
        news = f"{rent}: {face(rent.holder)} has marked it {state.value}."
        send_word(entry, [tenant], news, member.url("terms", rent.terms_id))
