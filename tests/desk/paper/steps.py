from datetime import timedelta

import pypdfium2

from chronicle import clock
from chronicle.journal.writing import open_entry
from desk.games.models import Game
from desk.paper import jobs
from desk.paper.models import Imprint
from tests.support.game import fresh

ORIGIN = "https://ledger.example.org"


def order(member, matters, *characters, **more):
    wanted = jobs.Order(matters.split(), [each.pk for each in characters], **more)
    return jobs.place(member, wanted, origin=ORIGIN)


def printed(member, matters, *characters, **more):
    job = order(member, matters, *characters, **more)
    jobs.carry_out(job.pk)
    return fresh(job)


def pages_of(pdf):
    with pypdfium2.PdfDocument(bytes(pdf)) as document:
        return [page.get_textpage().get_text_range() for page in document]


def text_of(pdf):
    """Without line breaks, so that a word which runs over two lines is still found."""
    return "".join(pages_of(pdf)).replace("\r\n", "")


def imprint_of(member, matter, character):
    printed(member, matter, character)
    return Imprint.objects.latest("pk")


def planned(game, title="The Winter Court", days=3):
    starts = clock.now() + timedelta(days=days)
    with open_entry(game.storyteller, "test.game", "Planned a game") as entry:
        return entry.create(Game(title=title, starts=starts, ends=starts + timedelta(hours=4)))
