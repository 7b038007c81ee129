"""What she used in a chapter: by her recorded rolls, or by her own word."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from chronicle.figures import listed, load_parts
from chronicle.journal.tracking import Audience
from chronicle.journal.writing import OpenEntry, open_entry
from chronicle.models import Line, Member
from chronicle.refusal import Refusal
from chronicle.rulebooks.schema import Rulebook
from karma.cards.models import Use
from karma.cards.rules.places import usable
from karma.chapters.models import Chapter, Stage
from sheets.characters.reading import may_play, refuse_unless, sheet_of
from sheets.characters.rules import Sheet, TraitKey
from sheets.characters.staff import flag_own, tell_player
from sheets.models import Character, Trait

# The journal's subjects that are born with their dice, and what each is called.
ROLLS = {"roll": "a roll", "round": "a round", "hunt": "a hunt"}
LONGEST_NOTE = 200


@dataclass(frozen=True)
class Evidence:
    """The first record that she used a trait, or else her word."""

    source: str = "her word"
    entry_id: int | None = None
    word: Use | None = None


def evidence(
    book: Rulebook, chapter: Chapter, sheets: Mapping[int, Sheet]
) -> dict[int, dict[TraitKey, Evidence]]:
    """By character id, in three queries at most, however many there are."""
    found: dict[int, dict[TraitKey, Evidence]] = defaultdict(dict)
    labels = {pk: _labels(book, sheet) for pk, sheet in sheets.items()}
    shown = Q(subject__in=ROLLS, born__isnull=False) | Q(subject=Trait.subject, field="spent")
    columns = ("character_id", "subject", "subject_id", "entry_id", "born__dice", "before", "after")
    lines = list(_lines(chapter, sheets).filter(shown).values_list(*columns, named=True))
    for line in (each for each in lines if each.subject in ROLLS):
        pk = line.character_id or 0
        for part in load_parts(line.born__dice or ()):
            # A hunt writes "Celerity, for 1 blood".
            if key := labels[pk].get(part.label) or labels[pk].get(part.label.partition(", ")[0]):
                found[pk].setdefault(key, Evidence(ROLLS[line.subject], line.entry_id))
    spent = [each for each in lines if each.subject == Trait.subject]
    rows = Trait.objects.filter(pk__in={each.subject_id for each in spent})
    keys = {pk: (group, name) for pk, group, name in rows.values_list("pk", "group", "name")}
    for line in spent:
        key, pk = keys.get(line.subject_id), line.character_id or 0
        if key and (line.after or 0) > (line.before or 0) and labels[pk].get(key[1]) == key:
            found[pk].setdefault(key, Evidence("a challenge", line.entry_id))
    for word in words_in(chapter).filter(character__in=list(sheets)):
        found[word.character_id].setdefault((word.group, word.name), Evidence(word=word))
    return found


def words_in(chapter: Chapter) -> QuerySet[Use]:
    return Use.objects.filter(chapter=chapter, given=True).order_by("name")


def _lines(chapter: Chapter, characters: Collection[int]) -> QuerySet[Line]:
    lines = Line.objects.filter(
        character_id__in=list(characters),
        audience__lte=Audience.PLAYER,
        entry__at__gte=chapter.began,
        entry__reverses=None,
        entry__reversal=None,
    )
    return (lines.filter(entry__at__lte=chapter.ended) if chapter.ended else lines).order_by("pk")


def _labels(book: Rulebook, sheet: Sheet) -> dict[str, TraitKey]:
    """Each trait under the labels that a pool gives it."""
    labels = {key[1]: key for keys in usable(book, sheet).values() for key in keys}
    for alias, kept in book.ratings.items():
        if kept.name and kept.name in labels:
            divided = f" ÷ {kept.per}" if kept.per > 1 else ""
            labels[f"{alias} ({kept.name}{divided})"] = labels[kept.name]
    return labels


def give_word(
    member: Member, chapter: Chapter, character: Character, keys: Sequence[TraitKey], note: str = ""
) -> None:
    with open_entry(member, "card.word", "") as entry:
        chapter, character = entry.load(chapter), entry.load(character)
        _check_open(entry, member, chapter, character)
        if not keys:
            raise Refusal("Tick what she used.")
        known = usable(entry.chronicle.book, sheet_of(character)).values()
        for key in dict.fromkeys(keys):
            if not any(key in each for each in known):
                raise Refusal(f"No card asks whether she used {key[1][:60]}.")
            record_word(entry, chapter, character, key, note)
        names = listed([name for _, name in dict.fromkeys(keys)])
        entry.record.title = f"Gave her word that she used {names}"
        tell_player(member, character, f"{member} noted that {character} used {names}.")


def record_word(
    entry: OpenEntry, chapter: Chapter, character: Character, key: TraitKey, note: str
) -> Use:
    if len(note) > LONGEST_NOTE:
        raise Refusal(f"Say how in at most {LONGEST_NOTE} characters, not {len(note)}.")
    where = {"chapter": chapter, "character": character, "group": key[0], "name": key[1]}
    entry.rely_on_births(Chapter, [chapter.pk])
    if not (word := Use.objects.filter(**where).first()):
        return entry.create(Use(note=note, **where))
    word = entry.load(word)
    entry.set(word, "given", True)
    entry.set(word, "note", note)
    return word


def take_back_word(member: Member, word: Use) -> None:
    with open_entry(member, "card.unsay", f"Took back her word on {word}") as entry:
        word = entry.load(word)
        character = entry.load(word.character)
        _check_open(entry, member, entry.load(word.chapter), character)
        if not word.given:
            raise Refusal(f"Her word on {word} was already taken back.")
        if word.cards:
            raise Refusal(f"A card went to {word} on this word. That must be reversed first.")
        entry.set(word, "given", False)
        tell_player(member, character, f"{member} struck {word} from what {character} used.")


def _check_open(entry: OpenEntry, member: Member, chapter: Chapter, character: Character) -> None:
    refuse_unless(may_play(member, character), character)
    if chapter.stage not in (Stage.PLAYING, Stage.ENDING):
        raise Refusal(f"{chapter} is closed. She can still give her word while applying a card.")
    if member.is_staff:
        flag_own(entry, [character])
