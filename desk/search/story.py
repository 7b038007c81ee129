"""Games and fights, and the story that is written down around them."""

from datetime import datetime

from chronicle.announcements.reading import recent
from chronicle.figures import long_date
from chronicle.models import Member
from chronicle.prepared import Rows
from combat.fights.reading import fights_for
from desk.games.reading import games_for
from desk.plots.reading import diary_for, plot_notes_for, plots_for, secrets_for
from desk.search.seeking import Hit, Seeking, dotted, name_of


def _day(seek: Seeking, moment: datetime) -> str:
    return long_date(moment.astimezone(seek.me.chronicle.zone).date())


def games(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            game.title,
            f"{seek.root}games/{game.pk}/",
            dotted(_day(seek, game.starts), game.place, game.get_stage_display()),
            [game.about],
        )
        for game in seek.among(games_for, "title", "place", "about", order="-starts")
    ]


def _fights(me: Member) -> Rows:
    return fights_for(me).defer("state")


def fights(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            fight.name,
            seek.me.url("fight", fight.pk),
            dotted(_day(seek, fight.started_at), "Over" if fight.over else "In progress"),
        )
        for fight in seek.among(_fights, "name")
    ]


def _plot_notes(me: Member) -> Rows:
    return plot_notes_for(me).select_related("plot")


def plots(seek: Seeking) -> list[Hit]:
    me = seek.me
    return [
        *(
            Hit(plot.name, plot.url_for(me), plot.get_state_display(), [plot.summary])
            for plot in seek.among(plots_for, "name", "summary", order="-touched_at")
        ),
        *(
            Hit(note.plot.name, note.url_for(me), f"A note of {_day(seek, note.at)}", [note.text])
            for note in seek.among(_plot_notes, "text", beside=["plot__name"])
        ),
    ]


def secrets(seek: Seeking) -> list[Hit]:
    return [
        Hit(secret.title, secret.url_for(seek.me), texts=[secret.text])
        for secret in seek.among(secrets_for, "title", "text")
    ]


def _diaries(me: Member) -> Rows:
    return diary_for(me).annotate(whose=name_of(me, "character"))


def diaries(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            f"{entry.whose}'s diary" if entry.whose else "A diary",
            entry.url_for(seek.me),
            _day(seek, entry.at),
            [entry.text],
        )
        for entry in seek.among(_diaries, "text", beside=["whose"])
    ]


def _announced(me: Member) -> Rows:
    return recent(me.chronicle_id)


def announcements(seek: Seeking) -> list[Hit]:
    return [
        Hit(
            f"Announced on {_day(seek, each.at)}",
            f"{seek.root}announcements/?before={each.pk + 1}",
            texts=[each.text],
        )
        for each in seek.among(_announced, "text")
    ]
