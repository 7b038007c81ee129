"""Making, renewing and releasing ghouls."""

from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from sheets.blood.models import Ghoul, Keeping
from sheets.blood.reading import spender
from sheets.blood.spans import months_after
from sheets.characters.reading import may_tend, refuse_unless
from sheets.characters.staff import tell_player
from sheets.models import Character, Creature

ON_HER_LIST = (Keeping.KEPT, Keeping.LAPSED)
MOST = 60


def _bleed(entry: OpenEntry, member: Member, domitor: Character) -> None:
    domitor, cost = spender(entry, member, domitor), entry.chronicle.book.blood.ghouls.blood
    if not domitor.is_vampire:
        raise Refusal("Only a vampire's blood makes a ghoul.")
    if domitor.blood < cost:
        raise Refusal(f"A ghoul takes {cost} blood, and {domitor} has {domitor.blood}. Feed first.")
    entry.add(domitor, "blood", -cost)


def _keep(entry: OpenEntry, ghoul: Ghoul) -> Ghoul:
    """Start her month from tonight."""
    due = months_after(entry.chronicle.night, entry.chronicle.book.blood.ghouls.months)
    if not ghoul.pk:
        if Ghoul.objects.filter(domitor=ghoul.domitor, state__in=ON_HER_LIST).count() >= MOST:
            raise Refusal(f"A sheet lists at most {MOST} ghouls. Release one first.")
        ghoul.due = due
        return entry.create(ghoul)
    entry.rely_on_value(ghoul, "state")
    entry.set(ghoul, "state", Keeping.KEPT.value)
    entry.set(ghoul, "due", due)
    return ghoul


def make_ghoul(member: Member, domitor: Character, name: str, *, scene: str) -> Ghoul:
    """Of a mortal or an animal without a sheet."""
    with open_entry(member, "blood.ghoul", "Made a ghoul", reason=scene) as entry:
        _bleed(entry, member, domitor)
        return _keep(entry, Ghoul(domitor=domitor, name=name))


def renew_ghoul(member: Member, ghoul: Ghoul, *, scene: str) -> Ghoul:
    with open_entry(member, "blood.renew", "Renewed a ghoul", reason=scene) as entry:
        ghoul, chronicle = entry.load(ghoul), entry.chronicle
        if ghoul.sheet_id:
            raise Refusal("A ghoul with a sheet must agree. Offer her the blood instead.")
        if ghoul.state not in ON_HER_LIST:
            raise Refusal(f"{ghoul} is no longer her ghoul.")
        if not scene.strip():
            raise Refusal("A renewal is a scene. Say where it happened.")
        if ghoul.due >= months_after(chronicle.night, chronicle.book.blood.ghouls.months):
            raise Refusal(f"{ghoul} has already been fed tonight. Wait for the night to turn.")
        _bleed(entry, member, ghoul.domitor)
        return _keep(entry, ghoul)


def ghoul_character(entry: OpenEntry, domitor: Character, taker: Character) -> None:
    """Make or renew a ghoul who has a sheet. The caller moves the blood."""
    if not domitor.is_vampire or taker.is_vampire:
        raise Refusal("A ghoul is made of the living, by a vampire. Give the blood as a gift.")
    hers = Ghoul.objects.filter(domitor=domitor, sheet=taker, state__in=ON_HER_LIST).first()
    _keep(entry, entry.load(hers) if hers else Ghoul(domitor=domitor, sheet=taker))
    entry.set(taker, "kind", Creature.GHOUL.value)


def release_ghoul(member: Member, ghoul: Ghoul) -> None:
    with open_entry(member, "blood.release", "Released a ghoul") as entry:
        ghoul = entry.load(ghoul)
        domitor = entry.load(ghoul.domitor)
        refuse_unless(may_tend(member, domitor), domitor)
        if ghoul.state not in ON_HER_LIST:
            raise Refusal(f"{ghoul} is no longer her ghoul.")
        for freed in let_go(entry, [ghoul], Keeping.RELEASED):
            tell_player(member, freed, f"{freed} is no longer kept on blood, and is mortal again.")


def let_go(entry: OpenEntry, ghouls: list[Ghoul], state: Keeping) -> list[Character]:
    """Returns those with sheets whom no other vampire keeps, and who are now mortal."""
    sheets = {ghoul.sheet_id for ghoul in ghouls if ghoul.sheet_id and ghoul.state == Keeping.KEPT}
    kept = Ghoul.objects.filter(sheet__in=sheets, state=Keeping.KEPT)
    sheets -= set(kept.exclude(pk__in=[g.pk for g in ghouls]).values_list("sheet_id", flat=True))
    freed = [
        character
        for character in entry.load_all(Character, sorted(sheets))
        if character.kind == Creature.GHOUL and not character.is_gone
    ]
    with entry.together():
        for ghoul in ghouls:
            entry.set(ghoul, "state", state.value)
        for character in freed:
            entry.set(character, "kind", Creature.MORTAL.value)
    return freed
