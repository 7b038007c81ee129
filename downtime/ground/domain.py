"""Laying dots of Domain on real ground. Each claim is also a name on her People tab."""

from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.ground.models import Claim
from downtime.ground.reading import folio_of, recognised
from downtime.ground.voices import send_word
from downtime.town.models import Fief
from sheets.characters.reading import may_play, refuse_unless, traits_of
from sheets.characters.staff import flag_own
from sheets.items.approval import check_approver
from sheets.models import Character
from sheets.people.models import Person
from sheets.people.services import dismiss


def rating_of(member: Member, character: Character) -> int:
    return traits_of(character).get(("backgrounds", member.chronicle.book.ground.domain), 0)


def place_domain(member: Member, character: Character, fief: Fief, dots: int) -> Claim:
    """Fewer dots count at once. More wait for a storyteller, unless the ground is already hers."""
    with open_entry(member, "ground.domain", f"Set her Domain in {fief}") as entry:
        character, fief = entry.load(character), entry.load(fief)
        refuse_unless(may_play(member, character), character)
        fief.refuse_if_retired()
        found = Claim.objects.filter(character=character, fief=fief).first()
        now = _counting(found) if found else 0
        if dots == now and not (found and found.asked):
            raise Refusal(f"Her Domain already has {counted(dots, 'dot')} in {fief}.")
        if dots > now:
            _check_room(member, character, fief, dots, pending=True)
        claim = entry.load(found) if found else entry.create(Claim(character=character, fief=fief))
        grants = member.is_storyteller and character.player_id != member.pk
        waits = entry.chronicle.book.ground.domain_needs_recognition and not grants
        if dots > now and waits and folio_of(fief).holder_id != character.pk:
            entry.set(claim, "asked", dots)
        else:
            _lay(entry, claim, dots)
            if member.is_storyteller:
                flag_own(entry, [character])
            news = f"{character}'s Domain now has {counted(dots, 'dot')} in {fief}."
            send_word(entry, [character], news, _url(member, character))
    return claim


def answer_claim(member: Member, claim: Claim, *, dots: int, grant: bool, reason: str = "") -> None:
    """`dots` is what the storyteller was shown."""
    title = f"{'Recognised' if grant else 'Declined'} Domain in {claim.fief}"
    with open_entry(member, "ground.recognise", title, reason=reason) as entry:
        claim = entry.load(claim)
        character = entry.load(claim.character)
        check_approver(entry, member, character)
        if not claim.asked or claim.asked != dots:
            raise Refusal("That request has been answered or changed. Reload the page.")
        if grant:
            refuse_unless(True, character)
            claim.fief.refuse_if_retired()
            _check_room(member, character, claim.fief, dots, pending=False)
            _lay(entry, claim, dots)
        elif not reason:
            raise Refusal("Tell her why it is declined.")
        else:
            entry.set(claim, "asked", 0)
        news = f"{title}, for {character}. {reason}".strip()
        send_word(entry, [character], news, _url(member, character))


def follow_renaming(entry: OpenEntry, fief: Fief, name: str) -> None:
    """People tabs name the fief in words. A name of her own for the ground is left alone."""
    laid = Claim.objects.filter(fief=fief, person__active=True)
    for person in entry.load_all(Person, laid.values_list("person_id", flat=True)):
        if person.name == fief.name:
            entry.set(person, "name", name)
        entry.set(person, "ground", name)


def _url(member: Member, character: Character) -> str:
    return f"{member.url('domain')}?as={character.pk}"


def _counting(claim: Claim) -> int:
    return claim.dots if claim.person and claim.person.active else 0


def _check_room(
    member: Member, character: Character, fief: Fief, dots: int, *, pending: bool
) -> None:
    others = Claim.objects.filter(character=character, fief__retired=False).exclude(fief=fief)
    used = sum(
        max(_counting(each), each.asked if pending else 0)
        for each in others.select_related("person")
    )
    if used + dots > (rating := rating_of(member, character)):
        raise Refusal(
            f"{character} has {counted(rating, 'dot')} of Domain, with {used} on other ground. "
            f"Lift some there, or raise her Domain, to lay {dots} on {fief}."
        )


def _lay(entry: OpenEntry, claim: Claim, dots: int) -> None:
    person = entry.load(claim.person) if claim.person else None
    if dots and not (person and person.active):
        entry.set(claim, "person_id", _name_it(entry, claim).pk)
    elif not dots and person:
        dismiss(entry, person)
        entry.set(claim, "person_id", None)
    entry.set(claim, "dots", dots)
    entry.set(claim, "asked", 0)


def _name_it(entry: OpenEntry, claim: Claim) -> Person:
    """Words that she wrote before she had real ground become this ground's name."""
    background = entry.chronicle.book.ground.domain
    hers = Person.objects.filter(character=claim.character, background=background, active=True)
    taken = recognised(entry.chronicle).filter(character=claim.character).values("person_id")
    loose = list(hers.exclude(pk__in=taken).order_by("pk"))
    name = claim.fief.name
    same = [each for each in loose if each.name.casefold() == name.casefold()]
    if unplaced := same or [each for each in loose if not each.ground]:
        person = entry.load(unplaced[0])
        entry.rely_on_births(Person, [person.pk])
        entry.set(person, "ground", name)
        return person
    return entry.create(
        Person(character=claim.character, background=background, name=name, ground=name)
    )
