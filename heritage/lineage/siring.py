"""Recording who sired whom."""

from chronicle.journal.writing import SHUT_OUT, OpenEntry, open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from heritage.lineage.models import Descent
from heritage.lineage.reading import Kindred, Stock, answers_to, name_for_sheet, stock_of
from heritage.lineage.rules import descent
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character


def record_sire(
    storyteller: Member,
    childe_key: str,
    sire_key: str | None,
    *,
    known: bool = False,
    override: bool = False,
    reason: str = "",
    staff_note: str = "",
) -> None:
    """Without a sire, strike the link out. A vampire of Heritage goes back under her game's."""
    title = "Recorded a sire" if sire_key else "Struck out a sire"
    with open_entry(
        storyteller, "lineage.sire", title, reason=reason, staff_note=staff_note
    ) as entry:
        if not storyteller.is_storyteller:
            raise Refusal("Only a storyteller writes in the Book of Lineage.")
        stock = stock_of(entry.chronicle)
        childe, sire = _found(stock, childe_key), _found(stock, sire_key) if sire_key else None
        was, link = stock.sire_of(childe.key), stock.recorded.get(childe.key)
        concerned = [childe, sire, was if link else None]
        if not storyteller.oversees(*(each.character_id for each in concerned if each)):
            raise Refusal(SHUT_OUT)
        if not (sire or link):
            raise Refusal(f"No storyteller has recorded a sire for {childe.name}. Name one.")
        now = sire or stock.kindred.get(stock.played.get(childe.key, ""))
        if now and descent.circles(stock.sires | {childe.key: now.key}, childe.key):
            raise Refusal(
                f"{childe.name} would be her own forebear. Choose another sire, "
                "or first change the link that leads back to her."
            )
        if sire and sire is not was:
            _check_fit(entry, childe, sire, override=override)
        _link(entry, childe, sire, known=known)
        if childe.character and entry.chronicle.book.has.generation:
            _write_on_sheet(entry, storyteller, entry.load(childe.character), was, now)
        if not entry.changed(Descent) and not entry.changed(Character):
            raise Refusal("The book already says so. Nothing was changed.")
        characters = [each.character for each in concerned if each and each.character]
        entry.rely_on_births(Character, [each.pk for each in characters])
        flag_own(entry, characters)


def _found(stock: Stock, key: str) -> Kindred:
    her = stock.kindred.get(key)
    if not (her and (her.vampire or her.character)):
        raise Refusal("She is not in this chronicle. Choose a name from the list.")
    return her


def _check_fit(entry: OpenEntry, childe: Kindred, sire: Kindred, *, override: bool) -> None:
    if broken := descent.departures(entry.chronicle.book, childe.blood, sire.blood):
        if not override:
            raise Refusal(
                f"{' '.join(broken)} Choose another sire, "
                "or tick “Override the rules” and give a reason."
            )
        entry.depart_from(broken, instead=True)


def _ids(her: Kindred | None) -> tuple[int | None, int | None]:
    if her and her.vampire:
        return None, her.vampire.pk
    return her.character_id if her else None, None


def _link(entry: OpenEntry, childe: Kindred, sire: Kindred | None, *, known: bool) -> None:
    about = childe.character_id
    hers = dict(zip(("character_id", "vampire_id"), _ids(childe), strict=True))
    row = Descent.rows_of(entry.chronicle.pk).filter(**hers).first()
    row = entry.load(row) if row else entry.create(Descent(**hers), about=about)
    wanted = (True, *_ids(sire), known and sire is not None)
    fields = ("recorded", "sire_character_id", "sire_vampire_id", "known")
    # Each change builds on the last, whichever of these it touches.
    for name in fields:
        entry.rely_on_value(row, name)
    for name, value in zip(fields, wanted, strict=True):
        entry.set(row, name, value, about=about)


def _write_on_sheet(
    entry: OpenEntry, storyteller: Member, her: Character, was: Kindred | None, now: Kindred | None
) -> None:
    """A name that she already has for her sire stays, as does what she believes of a secret one."""
    if now:
        text = her.sire if answers_to(now, her.sire) else name_for_sheet(her, now) or her.sire
    else:
        text = "" if was and answers_to(was, her.sire) else her.sire
    if text != her.sire:
        entry.set(her, "sire", text)
        said = f"now names {text} as her sire" if text else "no longer names a sire"
        tell_player(storyteller, her, f"{her}'s sheet {said}.")
