"""Writing in the register, and a holding's own rules and list."""

from typing import Any, NamedTuple

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.ground.models import ALIVE, Breach, Folio, Stage, Terms
from downtime.ground.reading import folio_of, keeper_of, url_of
from downtime.ground.terms import lapse
from downtime.ground.voices import send_word, still_about, storytellers_only
from downtime.town.models import Fief, Site
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.roster.naming import face, public_name

CHANGED = "The register was changed while you were writing. Reload the page."


class Posting(NamedTuple):
    house_rules: str = ""
    for_acknowledged: bool = False
    list_posted: bool = False
    asking: str = ""

    @classmethod
    def on(cls, folio: Folio) -> dict[str, Any]:
        return {field: getattr(folio, field) for field in cls._fields}


def name_holder(
    member: Member,
    ground: Fief | Site,
    holder: Character | None,
    *,
    reason: str,
    staff_note: str = "",
    keep_terms: bool = False,
    seen: dict[str, Any] | None = None,
) -> Folio:
    """Name who holds this ground, or nobody. Terms end with their grantor unless kept."""
    title = f"Amended the register for {ground}"
    with open_entry(member, "ground.grant", title, reason=reason, staff_note=staff_note) as entry:
        storytellers_only(member, "writes in the register")
        folio = _open(entry, ground)
        if seen is not None and seen != {"holder": folio.holder_id}:
            raise Refusal(CHANGED)
        if holder:
            holder = entry.load(holder)
            still_about(member, holder)
        if holder == folio.holder:
            raise Refusal(f"The register already names {holder or 'nobody'} for {ground}.")
        flag_own(entry, [each for each in (holder, folio.holder) if each])
        hand_over(entry, folio, holder, keep_terms=keep_terms)
    return folio


def hand_over(
    entry: OpenEntry, folio: Folio, holder: Character | None, *, keep_terms: bool = False
) -> None:
    was, url = folio.holder, url_of(entry.chronicle, folio.ground)
    entry.set(folio, "holder_id", holder.pk if holder else None)
    folio.holder = holder
    if was:
        send_word(entry, [was], f"The register no longer names {was} for {folio}.", url)
    if holder:
        send_word(entry, [holder], f"The register names {holder} as holder of {folio}.", url)
    if not folio.fief_id:
        return
    alive = Terms.objects.filter(fief=folio.fief_id, stage__in=ALIVE)
    for terms in entry.load_all(Terms, alive.values_list("pk", flat=True)):
        if keep_terms and holder and terms.stage == Stage.AGREED and terms.tenant_id != holder.pk:
            entry.set(terms, "holder_id", holder.pk)
            news = f"{terms.tenant}'s rent for {folio} now goes to {public_name(holder)}."
            send_word(entry, [terms.tenant], news, url)
        else:
            lapse(entry, terms, "The ground changed hands")


def may_keep(member: Member, keeper: Character | None) -> bool:
    """Whether she may post a holding's rules and keep its list, or count a master's favours."""
    return (member.runs_scenes and member.oversees(keeper.pk if keeper else None)) or bool(
        keeper and keeper.player_id == member.pk and not keeper.is_gone
    )


def post_rules(
    member: Member, ground: Fief | Site, posting: Posting, *, seen: dict[str, Any] | None = None
) -> None:
    with open_entry(member, "ground.post", f"Posted the house rules of {ground}") as entry:
        folio = _keep(entry, member, ground)
        if seen is not None and seen != Posting.on(folio):
            raise Refusal(CHANGED)
        for field, value in posting._asdict().items():
            entry.set(folio, field, value)


def list_breach(member: Member, ground: Fief | Site, offender: Character, words: str) -> Breach:
    with open_entry(member, "ground.breach", f"Added to the list at {ground}") as entry:
        folio, offender = _keep(entry, member, ground), entry.load(offender)
        still_about(member, offender)
        if not folio.house_rules:
            raise Refusal(f"{ground} has posted no rules to break. Post them first.")
        night = entry.chronicle.night
        breach = entry.create(Breach(folio=folio, offender=offender, words=words, night=night))
        if folio.list_posted:
            news = f"{face(offender)} is on the list at {ground}: {words}"
            send_word(entry, [offender], news, url_of(entry.chronicle, ground))
    return breach


def strike(member: Member, breach: Breach) -> None:
    ground = breach.folio.ground
    with open_entry(member, "ground.strike", f"Struck a name from the list at {ground}") as entry:
        _keep(entry, member, ground)
        breach = entry.load(breach)
        if not breach.stands:
            raise Refusal("That name has already been struck from the list.")
        entry.set(breach, "stands", False)
        flag_own(entry, [breach.offender])


def _keep(entry: OpenEntry, member: Member, ground: Fief | Site) -> Folio:
    folio = _open(entry, ground)
    keeper = keeper_of(folio)
    if not may_keep(member, keeper):
        raise Refusal(f"Only its holder or staff keep the house at {ground}.")
    return folio


def _open(entry: OpenEntry, ground: Fief | Site) -> Folio:
    entry.load(ground).refuse_if_retired()
    folio = folio_of(ground)
    return entry.load(folio) if folio.pk else entry.create(folio)
