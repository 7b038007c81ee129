"""Ground below the street, whose masters count each passage as a favour."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from chronicle.journal.writing import open_entry
from chronicle.models import Member
from chronicle.refusal import Refusal
from downtime.ground.models import Favour, Passage, Warren
from downtime.ground.register import may_keep
from downtime.ground.voices import send_word, still_about, storytellers_only, veil
from sheets.characters.staff import flag_own
from sheets.models import Character
from sheets.roster.naming import face


class Survey(NamedTuple):
    name: str
    blurb: str = ""
    master_id: int | None = None
    known: bool = True
    open: bool = True

    @classmethod
    def of(cls, warren: Warren) -> dict[str, Any]:
        return {field: getattr(warren, field) for field in cls._fields}


def warrens_for(member: Member) -> QuerySet[Warren]:
    """A player knows those that are talked of, her own, and those that she has been through."""
    warrens = Warren.objects.filter(chronicle_id=member.chronicle_id).select_related("master")
    been = Passage.objects.filter(warren=OuterRef("pk"), character__player=member).exclude(state="")
    as_player = (Q(known=True) | Q(master__player=member) | Exists(been)) & Q(open=True)
    return member.readable(warrens, as_player, "master")


def chart(
    member: Member, warren: Warren | None, survey: Survey, *, seen: dict[str, Any] | None = None
) -> Warren:
    with open_entry(member, "ground.chart", "Charted ground below the street") as entry:
        storytellers_only(member, "charts what lies below the street")
        masters = entry.load_all(Character, [survey.master_id] if survey.master_id else [])
        flag_own(entry, masters)
        same = Warren.objects.filter(chronicle=entry.chronicle, open=True, name__iexact=survey.name)
        if survey.open and same.exclude(pk=warren.pk if warren else 0).exists():
            raise Refusal(f"{survey.name} is already charted. Choose another name.")
        if warren:
            warren = entry.load(warren)
            if seen is not None and seen != Survey.of(warren):
                raise Refusal(f"{warren} was changed while you were writing. Reload the page.")
            entry.rely_on_births(Warren, [warren.pk])
        else:
            warren = entry.create(Warren(name=survey.name, known=survey.known))
        for field, value in survey._asdict().items():
            entry.set(warren, field, value)
    return warren


def count_passage(member: Member, warren: Warren, character: Character, words: str = "") -> Passage:
    """She owns to it herself, or its master or staff count it against her."""
    with open_entry(member, "ground.passage", f"Counted a passage through {warren}") as entry:
        warren, character = entry.load(warren), entry.load(character)
        if not (character.player_id == member.pk or may_keep(member, warren.master)):
            raise Refusal("A passage is counted by whoever made it, by the master or by staff.")
        still_about(member, character)
        if not warren.open:
            raise Refusal(f"{warren} is sealed.")
        if character == warren.master:
            raise Refusal("A master owes nobody for passage through her own ground.")
        night, state = entry.chronicle.night, Favour.COUNTED.value
        passage = Passage(warren=warren, character=character, night=night, words=words, state=state)
        if warren.master and not member.runs_scenes:
            veil(entry, passage, character, by=warren.master)
        entry.create(passage)
        entry.rely_on_births(Warren, [warren.pk])
        told = [character, warren.master] if warren.master else [character]
        news = f"{face(character)} passed through {warren}. The favour is counted."
        send_word(entry, told, news, member.url("warren", warren.pk))
    return passage


def mark_returned(member: Member, passage: Passage) -> None:
    title = f"A favour was returned in {passage.warren}"
    with open_entry(member, "ground.returned", title) as entry:
        passage = entry.load(passage)
        warren, character = passage.warren, passage.character
        if not may_keep(member, warren.master):
            raise Refusal("Only its master or staff say that a favour is returned.")
        if passage.state != Favour.COUNTED:
            raise Refusal("That favour is no longer counted.")
        if member.runs_scenes:
            flag_own(entry, [character])
        elif warren.master:
            veil(entry, passage, character, by=warren.master)
        entry.set(passage, "state", Favour.RETURNED.value)
        news = f"{character} has returned a favour for passage through {warren}."
        send_word(entry, [character], news, member.url("warren", warren.pk))
