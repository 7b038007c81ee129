"""The bytes of a player's first visit to her sheet, and of her second."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from benchmarks.bench import Bench
from benchmarks.history import SLUG
from benchmarks.pages import PLAYER
from benchmarks.report import head, judged, row
from benchmarks.serving import HOST, served, session_cookie
from benchmarks.visiting import Fetch, Visitor
from chronicle.models import User
from sheets.models import Character

MOST_KB = 150
KINDS = {
    "Styles": (".css",),
    "Scripts": (".js",),
    "Fonts": (".woff2",),
    "Icons and the manifest": (".svg", ".png", ".json"),
}


def table(bench: Bench) -> Iterator[str]:
    bench.usual.use()
    user = User.objects.get(username=PLAYER)
    hers = Character.objects.filter(chronicle__slug=SLUG, player__user=user).earliest("pk")
    sheet = reverse("sheet", args=[SLUG, hers.pk])
    with served(bench.usual) as port:
        visitor = Visitor(f"{HOST}:{port}", session_cookie(user))
        first = visitor.open(sheet)
        afterwards = visitor.install_worker() + visitor.renew_copy()
        second = visitor.open(sheet) + visitor.check_worker() + visitor.renew_copy()
    yield from head("Her sheet, compressed, with headers", "Requests", "kB")
    yield _row("The page", first[:1])
    for kind, endings in KINDS.items():
        yield _row(kind, [each for each in first if each.address.split("?")[0].endswith(endings)])
    yield _row("A first visit, until it has loaded", first, MOST_KB)
    yield _row("Afterwards: the worker, its files and her offline copy", afterwards)
    yield _row("A first visit, with all of that", first + afterwards, MOST_KB)
    yield _row("A second visit, with the worker and a new copy", second)


def _row(name: str, fetches: Sequence[Fetch], most: int | None = None) -> str:
    size = round(sum(each.size for each in fetches) / 1000, 1)
    return row(name, str(len(fetches)), judged(size, most))
