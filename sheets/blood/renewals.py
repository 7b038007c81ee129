"""Ghouls falling due and lapsing as the night turns."""

from datetime import date, timedelta

from django.db.models import QuerySet
from django.urls import reverse

from chronicle.figures import counted, long_date
from chronicle.journal.writing import OpenEntry
from chronicle.models import Chronicle
from chronicle.notices.services import Word, tell, tell_staff
from sheets.blood.ghouls import let_go
from sheets.blood.models import Ghoul, Keeping
from sheets.models import State


def warned_until(chronicle: Chronicle) -> date:
    return chronicle.night + timedelta(days=chronicle.book.blood.ghouls.warning_nights)


def falling_due(chronicle: Chronicle) -> QuerySet[Ghoul]:
    """The night passes by a domitor who is away, so her ghouls wait for her."""
    soon = warned_until(chronicle)
    ghouls = Ghoul.objects.filter(chronicle=chronicle, state=Keeping.KEPT, due__lte=soon)
    ghouls = ghouls.exclude(domitor__state=State.AWAY)
    return ghouls.select_related("domitor", "sheet").order_by("due", "pk")


def renewals_fall_due(entry: OpenEntry, *, since: date) -> None:
    """Called once the entry has opened the new night. `since` is the one just settled."""
    chronicle = entry.chronicle
    tonight, warning = chronicle.night, timedelta(days=chronicle.book.blood.ghouls.warning_nights)
    ghouls = list(falling_due(chronicle))
    lapsed = [ghoul for ghoul in ghouls if ghoul.due < tonight]
    with entry.routine():
        freed = let_go(entry, lapsed, Keeping.LAPSED)
    roster = reverse("roster", args=[chronicle.slug])
    news = [(each, f"{each} has gone without blood, and is mortal again.") for each in freed]
    for ghoul in ghouls:
        whose = f"{ghoul.domitor}'s ghoul, {ghoul},"
        if ghoul.domitor.is_gone:
            continue
        if ghoul.due < tonight:
            news.append((ghoul.domitor, f"{whose} has lapsed for want of blood."))
        elif ghoul.due == tonight:
            news.append((ghoul.domitor, f"{whose} must be renewed tonight."))
        elif ghoul.due > since + warning:
            news.append((ghoul.domitor, f"{whose} must be renewed by {long_date(ghoul.due)}."))
    tell(
        Word(who.player_id, text, f"{roster}{who.pk}/blood/") for who, text in news if who.player_id
    )
    if lapsed:
        where = reverse("lapsed", args=[chronicle.slug])
        tell_staff(
            chronicle.pk, f"{counted(len(lapsed), 'ghoul')} lapsed for want of blood.", where
        )
