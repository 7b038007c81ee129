from collections.abc import Sequence
from datetime import date

from chronicle.dice.rules import BOTCH, read
from chronicle.dice.source import Dice, roll
from chronicle.figures import counted, long_date, store_parts, total
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Member
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from downtime.ground.services import note_round
from downtime.models import Bank, Round, Site
from downtime.night.reading import rely_on_tonight
from downtime.rounds.reading import bank_of, bank_owner, month_for, next_round, outing_of
from downtime.rounds.rules import bank_after, notice_ends
from sheets.characters.reading import may_play, refuse_unless, sheet_of
from sheets.characters.staff import flag_own
from sheets.models import Character


def make_round(
    member: Member,
    character: Character,
    site: Site,
    *,
    previewed: tuple[int, int] | None = None,
    faces: Sequence[int] = (),
    dice: Dice = roll,
) -> Round:
    """Roll a site's pool and bank the result.

    `previewed` is the dice and difficulty she was shown. `faces` are real dice, read by staff.
    """
    with open_entry(member, "rounds.make", f"Made the Rounds at {site}") as entry:
        character, site = entry.load(character), entry.load(site)
        at_the_table = bool(faces) and member.runs_scenes
        refuse_unless(may_play(member, character) or at_the_table, character)
        site.refuse_if_retired()
        bank, outing = bank_of(character, site), outing_of(entry.chronicle, character)
        plan = next_round(entry.chronicle, character, sheet_of(character), site, bank, outing)
        if plan.obstacle:
            raise Refusal(plan.obstacle)
        count, difficulty = total(plan.dice), total(plan.difficulty)
        if previewed and previewed != (count, difficulty):
            raise Refusal(
                f"Nothing was rolled: since that preview, the round has become "
                f"{counted(count, 'die', 'dice')} at difficulty {difficulty}."
            )
        if faces:
            take_real_dice(entry, member, character, faces, count)
        faces = list(faces or dice(count))
        result = read(faces, difficulty)
        banked = bank.successes if bank else 0
        banked = bank_after(entry.chronicle.book, site.renown, banked, result)
        bank = set_bank(entry, character, site, bank, banked)
        made = entry.create(
            Round(
                character=character,
                site=site,
                bank=bank,
                night=entry.chronicle.night,
                night_out=outing.number if outing else None,
                dice=store_parts(plan.dice),
                difficulty=store_parts(plan.difficulty),
                faces=faces,
                outcome=result.outcome,
            )
        )
        if result.botch:
            ends = notice_ends(entry.chronicle.book, entry.chronicle.night)
            _put_on_notice(entry, character, bank, ends)
            tell_staff(
                member.chronicle_id,
                f"{character} botched at {site}. The keeper is on notice until {long_date(ends)}.",
                f"{member.url('site', site.pk)}?as={character.pk}",
                about=[character.pk],
            )
        if outing and outing.number > 1:
            entry.rely_on_value(month_for(entry.chronicle, character), "number")
        note_round(entry, character, site)
        rely_on_tonight(entry)
    return made


def _put_on_notice(entry: OpenEntry, character: Character, bank: Bank, ends: date) -> None:
    if bank.notice_until == ends:
        # A second botch in one night leaves no line of its own, so reversing the first
        # would lift the notice that both earned.
        botches = bank.rounds.filter(night=entry.chronicle.night, outcome=BOTCH)
        entry.rely_on_births(Round, botches.order_by("pk").values_list("pk", flat=True)[:1])
    entry.set(bank, "notice_until", ends, about=character.pk)


def take_real_dice(
    entry: OpenEntry, member: Member, character: Character, faces: Sequence[int], count: int
) -> None:
    if not member.runs_scenes:
        raise Refusal("Only a storyteller or a narrator can enter real dice.")
    if len(faces) != count or not all(1 <= face <= 10 for face in faces):
        raise Refusal(f"The pool is {counted(count, 'die', 'dice')}: give each face, from 1 to 10.")
    entry.record.title += ", with real dice"
    flag_own(entry, [character])


def set_bank(
    entry: OpenEntry, character: Character, site: Site, bank: Bank | None, successes: int
) -> Bank:
    if not bank:
        new = Bank(site=site, successes=successes, **bank_owner(character))
        return entry.create(new, about=character.pk)
    entry.set(bank, "successes", successes, about=character.pk)
    return bank
