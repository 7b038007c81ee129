from django.db.models import Exists, OuterRef, QuerySet

from chronicle.models import Member
from chronicle.prepared import Rows
from chronicle.written import written_once
from karma.chapters.models import LOOSE, Chapter, Fate, Finale, Gain, HiddenObligation, Stage
from sheets.characters.reading import characters_for

UNDER_WAY = (Stage.PLAYING, Stage.ENDING)


def chapters_of(chronicle_id: int) -> QuerySet[Chapter]:
    return Chapter.objects.filter(chronicle=chronicle_id).exclude(stage="")


@written_once
def _under_way(chronicle_id: int) -> Rows:
    return Chapter.objects.filter(chronicle=chronicle_id, stage__in=UNDER_WAY).order_by("pk")[:1]


def current_chapter(chronicle_id: int) -> Chapter | None:
    """The one that is in play or ending."""
    return next(iter(_under_way(chronicle_id)), None)


def latest_chapter(chronicle_id: int) -> Chapter | None:
    return chapters_of(chronicle_id).order_by("number").last()


def story_is_closed(chronicle_id: int) -> bool:
    return Finale.objects.filter(chronicle=chronicle_id, closed=True).exists()


def loose_gains(chronicle_id: int) -> QuerySet[Gain]:
    """With those carried over from earlier chapters."""
    return Gain.objects.filter(chronicle=chronicle_id, stage__in=LOOSE)


def gains_for(me: Member) -> QuerySet[Gain]:
    gains = Gain.objects.filter(chronicle=me.chronicle_id, character__in=characters_for(me))
    return gains.exclude(stage="").select_related("character", "chapter")


def still_hidden(chronicle_id: int) -> QuerySet[HiddenObligation]:
    revealed = Gain.objects.filter(reveals=OuterRef("pk"), stage=Fate.REVEALED)
    return HiddenObligation.objects.filter(
        ~Exists(revealed), chronicle=chronicle_id, struck_by=None, character__withdrawn=False
    )


def ever_hidden_for(me: Member) -> QuerySet[HiddenObligation]:
    """The one way that anyone reads them. The journal has none, so this is their record."""
    rows = HiddenObligation.objects.filter(chronicle=me.chronicle_id, character__withdrawn=False)
    rows = me.sift(rows).select_related("character", "chapter", "author", "struck_by")
    return rows if me.is_storyteller else rows.none()


def hidden_for(me: Member) -> QuerySet[HiddenObligation]:
    return ever_hidden_for(me).filter(pk__in=still_hidden(me.chronicle_id))
