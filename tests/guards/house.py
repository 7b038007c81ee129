"""A furnished chronicle: one of everything, each secret marked, markup in every name and text."""

import secrets
from contextlib import contextmanager
from copy import deepcopy
from decimal import Decimal
from io import BytesIO
from zipfile import ZipFile

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from chronicle.accounts import first, reset_links
from chronicle.calendar.services import open_hold
from chronicle.journal.replay import differences
from chronicle.members import services as members
from chronicle.models import Notice, Role, User
from chronicle.notices.services import Word, tell
from desk.exports.files import XLSX
from downtime.holdings.rules import Tier
from downtime.holdings.services import amend_place
from downtime.night import orders
from sheets.coteries.services import form_coterie
from sheets.experience.services import award_xp
from sheets.notes.services import add_note
from sheets.purse.services import add_upkeep
from tests.desk.paper.steps import text_of
from tests.guards.ids import Id
from tests.guards.tables import as_furnished, subjects_written
from tests.support.filling import form_on
from tests.support.game import PASSWORD, Game, fresh, site_plan

TAG = "<x-y>"
MARKUP = f"\"'>{TAG}"


def mark(secret):
    """A word that no page holds by chance."""
    return f"zq{secret}qz"


def _secret(name):
    return mark(name) + MARKUP


class House(Game):
    """Ada is the owner's. She shares a coterie with Cy and with an unrevealed character."""

    # Whether a full replay agreed with the rows that each test starts from.
    reconciled = False

    def __init__(self, slug, book="table"):
        super().__init__(slug, book, name=f"{slug}{MARKUP}", automatic=True, feeding="nightly")
        self._people()
        self._characters()
        self._town()
        self._past()
        self._links()
        self.sessions = {}

    def account(self, name):
        shown = name.title() + MARKUP
        return User.objects.create_user(f"{self.slug}-{name}", password=PASSWORD, name=shown)

    def _people(self):
        self.owner = self.player
        self.other_player = self.member("other")
        self.coterie_mate = self.member("mate")
        self.invitation = members.invite(self.storyteller, Role.PLAYER, days=7)
        # She was a storyteller, so a view that asked only for her role would let her in.
        self.removed = self.member("removed", Role.STORYTELLER)
        members.remove(self.storyteller, self.removed, reason=MARKUP)

    def _characters(self):
        self.coterie = form_coterie(self.storyteller, _secret("coterie"))
        together = {"coterie_id": self.coterie.pk}
        private = {
            name: _secret(name) for name in ("clan", "sire", "concept", "nature", "demeanor")
        }
        public = dict.fromkeys(("known_as", "pronouns", "claimed_clan"), f"Widow{MARKUP}")
        traits = {
            ("disciplines", _secret("trait")): 1,
            ("status", f"Odd{MARKUP}"): 1,
            ("influence", "Underworld"): 2,
        }
        self.ada = self.character(
            _secret("name"), xp=20, purse=500_00, traits=traits, **private, **public, **together
        )
        self.bea = self.character("Bea", player=self.other_player)
        self.cy = self.character(f"Cy{MARKUP}", player=self.coterie_mate, **together)
        self.unrevealed = self.character(
            _secret("unrevealed"),
            player=None,
            revealed=False,
            known_as=_secret("alias"),
            **together,
        )
        self.note = add_note(self.narrator, self.ada, _secret("note"))
        add_note(self.storyteller, self.ada, _secret("plot"), plot_secret=True)
        self.upkeep = add_upkeep(
            self.storyteller, self.ada, _secret("upkeep"), 100_00, reason="Rent"
        )

    def _town(self):
        card = dict.fromkeys(("keeper", "line", "regular", "fixture", "uncontested"), MARKUP)
        plans = [site_plan(f"Door {n}{MARKUP}", note=_secret("sitenote"), **card) for n in range(7)]
        self.sites = self.town(*plans)
        self.open_site, self.unrevealeds_site, _, self.adas_site = self.sites[:4]
        self.fief = self.open_site.fief
        self.hand_over(self.unrevealeds_site, self.unrevealed)
        for site in self.sites[3:]:
            self.hand_over(site, self.ada)
        self.roll(self.ada, self.open_site, [9] * 9)
        self.roll(self.ada, self.sites[2], [1])

    def hand_over(self, site, character):
        terms = {"tier": Tier.UNCONTESTED, "banked": 0, "seen": (0, 0), "reason": MARKUP}
        amend_place(self.storyteller, character, site, **terms)

    def _past(self):
        self.order = orders.place(
            self.storyteller, self.chronicle.night, skip_to=None, warned_of=[]
        )
        orders.carry_out(self.order.pk)
        self.night = fresh(self.order).entry
        why = {"reason": MARKUP, "staff_note": _secret("staffnote")}
        award_xp(
            self.storyteller, [self.ada, self.bea, self.cy], Decimal(2), category="Story", **why
        )
        self.award = self.last_entry()
        self.hold = open_hold(self.narrator, MARKUP)
        tell(Word(member.pk, MARKUP) for member in self.chronicle.members.all())
        self.notice = Notice.objects.filter(member=self.owner).latest("pk")

    def _links(self):
        self.invitation_token = self.invitation.token
        self.reset_token = reset_links.issue(self.coterie_mate.user, by=None).split("/")[-2]
        self.first_token = first.link().split("/")[-2]
        self.mail_uid, self.spent_mail_key = "1", "spent"

    def differences(self):
        """A subject that agreed, and whose rows and lines are untouched, can only agree again."""
        only = subjects_written() if self.reconciled else None
        return differences(self.storyteller.chronicle_id, only)

    def id_of(self, name, swap=None):
        thing = (swap or {}).get(name) or getattr(self, name)
        return getattr(thing, "pk", thing)

    def with_ids(self, values, swap=None):
        return {
            name: self.id_of(value.of, swap) if isinstance(value, Id) else value
            for name, value in values.items()
        }

    def admit(self, *readers):
        """Sign these in once, so that no request has to."""
        for who in readers:
            cookies = self.client(getattr(self, who)).cookies
            self.sessions[who] = cookies[settings.SESSION_COOKIE_NAME].value

    def browser(self, who):
        client = Client()
        if who != "signed_out":
            client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[who]
        return client

    def valid_form(self, route, who=None):
        """The row's form, over what its page draws for `who`, or for the first who may act."""
        who = who if who in route.post else route.post[0]
        drawn = self._drawn(route, who) if route.get and route.drawn else {}
        return drawn | {"once": secrets.token_hex(16)} | self.with_ids(route.form)

    def _drawn(self, route, who):
        def draw():
            return form_on(self.browser(who).get(url))

        if route.get_status == 302:
            return {}
        url = route.url(self)
        # A row's preparation may change settings, which no statement would show.
        return draw() if route.prepare else deepcopy(as_furnished((self.slug, who, url), draw))


def body(response):
    if response.get("Content-Type") == "application/pdf":
        return text_of(response.getvalue())
    if response.get("Content-Type") == XLSX:
        with ZipFile(BytesIO(response.getvalue())) as book:
            return "\n".join(book.read(name).decode() for name in book.namelist())
    return response.getvalue().decode()


@contextmanager
def undone():
    """Leave the database, and the rate limits, as they were."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()
