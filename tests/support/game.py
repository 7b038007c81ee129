"""A small chronicle, built through the real services."""

import secrets
from dataclasses import replace
from datetime import date
from decimal import Decimal

from django.test import Client

from chronicle.chronicles.services import found_chronicle, usual_settings
from chronicle.journal.replay import differences
from chronicle.members.services import enrol
from chronicle.models import Chronicle, Entry, Role, User
from downtime.models import Site
from downtime.night.services import turn_night
from downtime.rounds.services import make_round
from downtime.town.plan import TownPlan
from downtime.town.services import lay_out_town
from sheets.characters.services import Version, create_character

PASSWORD = "a long walk after dark"
SQUARE = [[0, 0], [400, 0], [400, 400], [0, 400]]


def site_plan(name, **card):
    return {
        "name": name,
        "at": [100, 100],
        "keeper": "The keeper",
        "line": "A door.",
        "renown": 1,
        "security": 0,
        "attribute": "Charisma",
        "ability": "Empathy",
        "nightly": 10,
        "regular": "A nod.",
        "fixture": "A seat.",
        "uncontested": "The keys.",
        "note": "",
        "edges": [],
    } | card


def fresh(row):
    return type(row).objects.get(pk=row.pk)


class Game:
    """Its first night is 1 March 1994. Settings are `chronicles.services.Settings` fields."""

    def __init__(self, slug="canyon", book="table", start=date(1994, 3, 1), **settings):
        self.slug = slug
        usual = replace(usual_settings(slug.title(), book), **settings)
        founder = self.account("storyteller")
        _, self.storyteller = found_chronicle(
            founder, slug=slug, book=book, start=start, settings=usual
        )
        self.narrator = self.member("narrator", Role.NARRATOR)
        self.auditor = self.member("auditor", Role.AUDITOR)
        self.player = self.member("player")

    @property
    def chronicle(self):
        return Chronicle.objects.get(slug=self.slug)

    def account(self, name):
        return User.objects.create_user(f"{self.slug}-{name}", password=PASSWORD, name=name.title())

    def member(self, name, role=Role.PLAYER):
        return enrol(self.storyteller, self.account(name), role)

    def character(self, name="Ada", *, player=..., xp=0, purse=0, traits=None, **details):
        """`traits` is by name where that is enough, or by (group, name). Willpower starts at 5."""
        player = self.player if player is ... else player
        groups = self.storyteller.chronicle.book.groups
        ratings = {
            key
            if isinstance(key, tuple)
            else (next(g.key for g in groups if key in g.names), key): n
            for key, n in {
                "Willpower": 5,
                **({"Charisma": 3} if groups[0].fixed else {}),
                **(traits or {}),
            }.items()
        }
        details = {"name": name, "player_id": player and player.pk, **details}
        made = create_character(
            self.storyteller, Version(details, ratings), xp=Decimal(xp), purse=purse, reason="Test"
        )
        return fresh(made)

    def town(self, *sites, fief_nightly=60):
        """One fief with these `site_plan`s; by default four alike. Returns the sites."""
        sites = sites or [site_plan(name) for name in ("Diner", "Chapel", "Depot", "Bridge")]
        fief = {"name": "Old Town", "outline": SQUARE, "hunting_difficulty": 6, "sites": sites}
        fief |= {"nightly": fief_nightly, "benefit": "First word of strangers."}
        district = {"name": "Centre", "blurb": "", "outline": SQUARE, "label": [200, 30]}
        town = {"name": "Gulch", "blurb": "", "width": 400, "height": 400, "scenery": []}
        plan = TownPlan.model_validate({**town, "districts": [{**district, "fiefs": [fief]}]})
        lay_out_town(self.storyteller, plan)
        return list(Site.rows_of(self.storyteller.chronicle_id).order_by("pk"))

    def roll(self, character, site, faces):
        """A round by her player, with scripted dice. Any number of faces will do."""
        member = character.player or self.storyteller
        return make_round(member, character, site, dice=lambda count: faces)

    def turn(self, *, dice=None, **options):
        """Nobody feeds on standing orders, unless the test brings dice for their hunts."""
        return turn_night(self.storyteller, self.chronicle.night, dice=dice, **options)

    def last_entry(self):
        return Entry.objects.filter(chronicle__slug=self.slug).latest("pk")

    def differences(self):
        return differences(self.storyteller.chronicle_id)

    def url(self, name, *args):
        return self.storyteller.url(name, *args)

    def client(self, member):
        client = Client()
        client.force_login(member.user)
        return client


def post(client, url, data=None, **options):
    """Send a form as a browser would, with a one-time key of its own."""
    return client.post(url, {"once": secrets.token_hex(16), **(data or {})}, **options)
