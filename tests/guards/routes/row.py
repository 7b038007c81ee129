"""One row of the route table."""

from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.urls import reverse

from tests.guards.ids import Id

# `owner` plays Ada, whom most rows are about. `outsider` is storyteller of another chronicle.
NOBODY = ()
STORYTELLER = ("storyteller",)
SCENE_RUNNERS = (*STORYTELLER, "narrator")
STAFF = (*SCENE_RUNNERS, "auditor")
OWNER = ("owner",)
MEMBERS = (*STAFF, *OWNER, "other_player")
STRANGERS = ("removed", "outsider")
SIGNED_IN = (*MEMBERS, *STRANGERS)
SIGNED_OUT = ("signed_out",)
ANYONE = (*SIGNED_IN, *SIGNED_OUT)


class Text(str):
    """Free text in a row's form: it is tried with markup, and must outlive a refusal."""


@dataclass(frozen=True)
class Route:
    """Who may open an address, who may act there, and a form that acts.

    `form` is typed over whatever the page itself draws. Its values say how to spoil it: a `Text`
    is free text, an `Id` is a row's id, an int is an amount that is never negative, and any other
    string is one of a few choices.
    """

    name: str
    # Attributes of the furnished chronicle, for the path.
    args: tuple[str, ...] = ()
    # The rest of the path, where it is a fixed word and no row's id.
    words: tuple[str, ...] = field(default=(), kw_only=True)
    get: tuple[str, ...] = NOBODY
    post: tuple[str, ...] = NOBODY
    form: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    # Every other name that the view reads from the query string.
    reads: tuple[str, ...] = ()
    # Those whose POST is turned away by a message or a redirect, not by a 403 or a 404.
    told_no: tuple[str, ...] = NOBODY
    system: str = ""
    # Tells apart two rows for one route.
    case: str = ""
    # Called with the furnished chronicle and pytest's `settings`, where the row needs more.
    prepare: Callable | None = None
    in_chronicle: bool = True
    get_status: int | tuple[int, ...] = 200
    post_status: int = 302
    get_writes: bool = False
    post_writes: bool = True
    # Whether its form carries a one-time key.
    keyed: bool = True
    # Whether its page's first form is the one that the row fills in.
    drawn: bool = True

    def __str__(self):
        return f"{self.name}-{self.case}" if self.case else self.name

    def url(self, house, swap=None, **query):
        """Its address in `house`, with the attributes named in `swap` replaced."""
        args = [*(house.id_of(name, swap) for name in self.args), *self.words]
        path = reverse(self.name, args=[house.slug, *args] if self.in_chronicle else args)
        query = house.with_ids(self.query, swap) | query
        return f"{path}?{urlencode(query)}" if query else path

    @property
    def ids_in_address(self):
        return [*self.args, *(each.of for each in self.query.values() if isinstance(each, Id))]
