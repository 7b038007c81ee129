from collections.abc import Sequence
from dataclasses import dataclass

from chronicle.dice.source import Dice, roll
from chronicle.figures import counted
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Chronicle, Member, System
from chronicle.notices.services import tell_staff
from chronicle.refusal import Refusal
from downtime.hunting import rules, weeks
from downtime.hunting.models import ExtraHunt, Hunt, Supply
from downtime.hunting.outing import Outing
from downtime.hunting.reading import country_for, type_of
from downtime.night.reading import rely_on_tonight
from downtime.rounds.reading import idle
from downtime.rounds.services import take_real_dice
from sheets.characters.reading import may_play, may_tend, refuse_unless
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character


@dataclass(frozen=True)
class Choice:
    """Left alone, it is the wilderness, in her own manner, for no blood."""

    fief_id: int | None = None
    way: str = ""
    boosts: tuple[rules.Boost, ...] = ()
    # Only for a first hunt, by a sheet that has none.
    type: str = ""


def hunt(
    member: Member,
    character: Character,
    choice: Choice,
    *,
    shown: str | None = None,
    faces: Sequence[int] = (),
    dice: Dice = roll,
) -> Hunt:
    """`shown` is the terms of the plan that she saw. `faces` are real dice, read by staff."""
    with open_entry(member, "hunting.hunt", "Hunted") as entry:
        character, chronicle = _hunter(entry, character), entry.chronicle
        at_the_table = bool(faces) and member.runs_scenes
        refuse_unless(may_play(member, character) or at_the_table, character)
        _settle_type(entry, character, choice.type)
        country, book = country_for(chronicle, [character]), chronicle.book
        hunter = country.hunter(character)
        if why_not := idle(character) or weeks.wait(book, hunter.week, chronicle.night):
            raise Refusal(why_not)
        if choice.fief_id is not None and choice.fief_id not in country.fiefs:
            raise Refusal("That ground is not part of the town. Choose other ground.")
        ways = [way for way in rules.ways(book, hunter.type) if choice.way in ("", way.key)]
        if not ways:
            raise Refusal("She cannot feed that way. Choose one of those listed.")
        ground = country.ground(character.pk, choice.fief_id)
        plan = rules.plan_hunt(book, hunter, ground, ways[0], choice.boosts)
        if plan.obstacle:
            raise Refusal(plan.obstacle)
        pool = counted(plan.count, "die", "dice")
        if shown is not None and shown != plan.terms:
            raise Refusal(
                f"Nothing was rolled: since that preview, the hunt has become {pool} at "
                f"difficulty {plan.target}{', and poaching' * ground.poaching}. Look again."
            )
        entry.record.title = f"Hunted {ground.name}"
        if faces:
            take_real_dice(entry, member, character, faces, plan.count)
        outing, remarks = Outing(entry, country), ["Real dice, entered by staff."] * bool(faces)
        made = outing.hunt(character, plan, faces or dice(plan.count), remarks)
        outing.keep()
        rely_on_tonight(entry)
        where = member.url("past_hunt", made.pk)
        if made.complication:
            tell_staff(
                chronicle.pk,
                f"{character} botched a hunt: {made.ground}.",
                where,
                about=[character.pk],
            )
        said = book.words.put(summary(made))
        tell_player(member, character, f"Staff hunted for {character}: {said}", where)
    return made


def summary(made: Hunt) -> str:
    if not made.successes:
        return f"{made.outcome.lower()}, and no blood."
    willpower = f" and {made.willpower} Willpower" if made.willpower else ""
    return f"{made.outcome}, for {made.take} blood{willpower}."


def feed_from_herd(member: Member, character: Character, most: int | None = None) -> int:
    """Returns the blood taken: `most`, or all that is left and that she has room for."""
    with open_entry(member, "hunting.herd", "Fed from her Herd") as entry:
        character, chronicle = _hunter(entry, character), entry.chronicle
        refuse_unless(may_tend(member, character), character)
        country, book = country_for(chronicle, [character]), chronicle.book
        hunter = country.hunter(character)
        if why_not := idle(character) or herd_obstacle(entry.chronicle, hunter):
            raise Refusal(why_not)
        can = min(weeks.herd_left(book, hunter.sheet, hunter.week), rules.room(book, hunter))
        if most is not None and not 1 <= most <= can:
            word = entry.chronicle.book.words.blood
            raise Refusal(f"She can take at most {can} {word} from her Herd now, and at least 1.")
        outing = Outing(entry, country)
        blood = outing.herd(character, most)
        outing.keep()
        rely_on_tonight(entry)
    return blood


def herd_obstacle(chronicle: Chronicle, hunter: rules.Hunter) -> str:
    book = chronicle.book
    if not weeks.herd_yield(book, hunter.sheet):
        return "She keeps no Herd. It is a Background, earned in play."
    if not weeks.herd_left(book, hunter.sheet, hunter.week):
        night = weeks.named_night(weeks.next_week(book, chronicle.night))
        return f"Her Herd has given all it can this week. It gives again on {night}."
    return "" if rules.room(book, hunter) else "She is full. Her Herd will keep until she has room."


def grant_hunt(
    storyteller: Member, character: Character, *, reason: str, staff_note: str = ""
) -> ExtraHunt:
    title = "Granted another hunt"
    with open_entry(
        storyteller, "hunting.grant", title, reason=reason, staff_note=staff_note
    ) as entry:
        character = _hunter(entry, character)
        refuse_unless(storyteller.is_storyteller, character)
        if character.is_gone:
            raise Refusal(idle(character))
        if not reason.strip():
            raise Refusal("Say why she may hunt again.")
        granted = entry.create(ExtraHunt(character=character, night=entry.chronicle.night))
        flag_own(entry, [character])
        rely_on_tonight(entry)
        text = f"{character} may hunt once more this week. {reason}"
        tell_player(storyteller, character, text, _her_page(storyteller, character))
    return granted


def set_supply(
    member: Member, character: Character, *, interrupted: bool, reason: str, staff_note: str = ""
) -> None:
    """Mark a Bagger's supply or an Osiris's flock as interrupted, or clear the mark."""
    with open_entry(member, "hunting.supply", "", reason=reason, staff_note=staff_note) as entry:
        character = _hunter(entry, character)
        refuse_unless(member.runs_scenes, character)
        what = rules.depends_on(entry.chronicle.book, type_of(entry.chronicle.book, character))
        if not what:
            raise Refusal(f"{character}'s predator type depends on no supply or flock.")
        supply = Supply.objects.filter(character=character).first()
        if bool(supply and supply.interrupted) == interrupted:
            raise Refusal(f"Her {what} is {'already' if interrupted else 'not'} interrupted.")
        if not reason.strip():
            raise Refusal("Say what has happened.")
        entry.record.title = f"{'Interrupted' if interrupted else 'Restored'} her {what}"
        if supply:
            entry.set(supply, "interrupted", interrupted)
        else:
            entry.create(Supply(character=character, interrupted=True))
        flag_own(entry, [character])
        text = f"{character}'s {what} is {'interrupted' if interrupted else 'restored'}. {reason}"
        tell_player(member, character, text, _her_page(member, character))


def close_complication(member: Member, botch: Hunt, word: str, *, staff_note: str = "") -> None:
    title = "Said what came of a botched hunt"
    with open_entry(member, "hunting.complication", title, staff_note=staff_note) as entry:
        botch = entry.load(botch)
        if not member.runs_scenes:
            raise Refusal("Only a storyteller or a narrator closes a complication.")
        if not (botch.outcome and botch.complication) or botch.word:
            raise Refusal("This hunt has no open complication. Someone may have just closed it.")
        if not word.strip():
            raise Refusal("Say what came of it.")
        entry.set(botch, "word", word.strip())
        entry.rely_on_births(Hunt, [botch.pk])
        flag_own(entry, [botch.character])
        text = f"What came of {botch.character}'s botched hunt: {word}"
        tell_player(member, botch.character, text, member.url("past_hunt", botch.pk))


def _hunter(entry: OpenEntry, character: Character) -> Character:
    if System.HUNTING not in entry.chronicle.systems:
        raise Refusal("Hunting is off in this chronicle. A storyteller turns it on in Settings.")
    character = entry.load(character)
    if not character.is_vampire:
        raise Refusal(entry.chronicle.book.words.put("Only a vampire hunts."))
    return character


def _settle_type(entry: OpenEntry, character: Character, name: str) -> None:
    if not name or name == type_of(entry.chronicle.book, character):
        return
    if character.predator_type:
        raise Refusal(
            f"A predator type is chosen once, and hers is {character.predator_type}. "
            "A storyteller can change it on her sheet."
        )
    book = entry.chronicle.book
    if not book.has.predator_type or name not in book.characters.predator_types:
        raise Refusal("Choose her predator type from those listed.")
    entry.set(character, "predator_type", name)


def _her_page(member: Member, character: Character) -> str:
    return f"{member.url('hunt')}?as={character.pk}"
