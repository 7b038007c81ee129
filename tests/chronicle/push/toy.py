"""A URLconf with one live page: a board that shows whatever a test puts on it."""

from dataclasses import dataclass, field

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.urls import path

from chronicle import urls
from chronicle.members.access import EVERYONE, page
from chronicle.push.publishing import Update, publish
from chronicle.push.streams import stream

STREAM = "/c/canyon/board/stream/"
PAGE = """<!doctype html><html lang="en"><title>Board</title>
<link rel="icon" href="/static/favicon.svg"><script src="/static/js/live.js" type="module"></script>
<main><input type="hidden" name="csrfmiddlewaretoken" value="{token}">
<p data-live-state></p><p data-live-refusal role="alert" hidden></p>
<form data-live-overrule hidden><input name="overrule" aria-label="Reason">
<button>Overrule</button><button type="button" data-live-dismiss>Leave it</button></form>
<p data-live-announcer aria-live="polite"></p><div data-live="{url}">{html}</div></main>"""


@dataclass
class Board:
    version: int = 1
    html: str = "first"
    posts: list = field(default_factory=list)
    reply: dict = field(default_factory=dict)

    def meanwhile(self):
        """Runs when a view has read the board and not yet answered."""

    def show(self, html):
        self.version, self.html = self.version + 1, html
        say(self.version, onlooker=html)


board = Board()


def say(version, **parts):
    publish(STREAM, lambda: Update(version, parts))


@page(EVERYONE)
def watch(request, me):
    version, html = board.version, board.html
    board.meanwhile()
    return stream(request, me, audiences=[me.role, "onlooker"], version=version, html=html)


@page(EVERYONE)
def look(request, me):
    if request.method == "GET":
        return HttpResponse(PAGE.format(token=get_token(request), url=STREAM, html=board.html))
    board.posts.append(request.POST.dict() | {"live": request.headers["X-Live"]})
    html = board.html
    board.meanwhile()
    return JsonResponse({"html": html, "refusal": ""} | board.reply)


@page(EVERYONE)
def write(request, me, html):
    board.show(html)
    return HttpResponse()


urlpatterns = [
    path("c/<slug:slug>/board/", look),
    path("c/<slug:slug>/board/stream/", watch),
    path("c/<slug:slug>/board/write/<html>/", write),
    *urls.urlpatterns,
]
