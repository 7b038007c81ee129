from datetime import timedelta

from django import forms
from django.db.models import Q
from django.http import QueryDict

from chronicle import clock
from chronicle.figures import long_date
from chronicle.models import Member
from chronicle.web.forms import offer
from chronicle.web.paging import number
from desk.games.models import Stage
from desk.games.reading import attending, games_for
from desk.paper.jobs import Order
from desk.paper.models import PERSONAL, Matter, Size
from desk.paper.reading import printer_of
from sheets.characters.models import GONE
from sheets.characters.reading import characters_for

ATTENDING, PLAYED, TICKED = "attending", "played", "ticked"
WHOSE = {
    ATTENDING: "Everyone attending the game",
    PLAYED: "Every player's character",
    TICKED: "Those that I tick",
}
GAMES_OFFERED = 30
MOST_LISTED, MOST_FOUND = 300, 30


class OrderForm(forms.Form):
    matters = forms.MultipleChoiceField(
        label="What to print",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick something to print."},
    )
    past = forms.ChoiceField(
        label="Which rumours and answers",
        choices={"latest": "The latest", "all": "All of them"},
        initial="latest",
        help_text="The latest are the last release's answers, and rumours since the one before.",
    )
    game = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)
    whose = forms.ChoiceField(label="For whom", widget=forms.RadioSelect)
    characters = forms.TypedMultipleChoiceField(
        coerce=int, required=False, widget=forms.CheckboxSelectMultiple({"class": "ticks"})
    )
    size = forms.ChoiceField(
        label="Paper", choices=Size.choices, widget=forms.RadioSelect({"class": "in-a-row"})
    )
    both_sides = forms.BooleanField(
        label="I print on both sides",
        required=False,
        help_text="Adds blank pages, so that nobody's secrets are on the back of another's sheet.",
    )

    def __init__(
        self, data: QueryDict | None, me: Member, query: QueryDict, words: str = ""
    ) -> None:
        printer = printer_of(me)
        super().__init__(data, initial={"size": printer.size, "both_sides": printer.both_sides})
        self.me = me
        wanted = number(query.get("character"))
        self._read_cast(wanted, data if data is not None else query, words)
        offer(self, "characters", self.cast.items())
        asked = [wanted] if wanted in self.cast else []
        if me.is_staff:
            self._for_staff(number(query.get("game")), asked)
        else:
            self._for_a_player(asked)
        if self.searches and "q" in query:
            self.initial["characters"] = self.ticked
        if asked:
            cards = query.get("what") == Matter.CARDS
            self.initial["matters"] = [Matter.CARDS if cards else Matter.SHEETS]

    def _read_cast(self, wanted: int | None, sent: QueryDict, words: str) -> None:
        """A long cast is searched: the boxes are those ticked, and a few that match."""
        offered = characters_for(self.me).filter(~Q(state__in=GONE) | Q(pk=wanted or 0))
        self.cast_size = offered.count()
        self.searches = self.me.is_staff and self.cast_size > MOST_LISTED
        self.ticked = [pk for pk in map(number, sent.getlist("characters")) if pk]
        if self.searches:
            found = offered.order_by("name")
            for word in words.split():
                found = found.filter(name__icontains=word)
            few = found.values("pk")[:MOST_FOUND]
            offered = offered.filter(Q(pk__in=[wanted or 0, *self.ticked]) | Q(pk__in=few))
        self.cast = dict(offered.order_by("name").values_list("pk", "name"))

    def _for_a_player(self, asked: list[int]) -> None:
        del self.fields["game"], self.fields["whose"]
        matters = [*(PERSONAL if self.cast else ()), Matter.PRECEDENCE, Matter.BLANK]
        offer(self, "matters", ((each.value, each.label) for each in matters))
        self.initial.update(matters=matters[:1], characters=asked or list(self.cast))

    def _for_staff(self, wanted: int | None, asked: list[int]) -> None:
        games = games_for(self.me).exclude(stage=Stage.CANCELLED)
        near = games.filter(ends__gt=clock.now() - timedelta(days=7)).order_by("starts")
        self.games = {it.pk: it for it in (*near[:GAMES_OFFERED], *games.filter(pk=wanted or -1))}
        zone = self.me.chronicle.zone
        days = {pk: long_date(it.starts.astimezone(zone).date()) for pk, it in self.games.items()}
        offer(self, "game", ((pk, f"{game}, {days[pk]}") for pk, game in self.games.items()))
        matters = [*PERSONAL, Matter.PRECEDENCE, *([Matter.SIGN_IN] if self.games else [])]
        matters.append(Matter.BLANK)
        offer(self, "matters", ((each.value, each.label) for each in matters))
        offer(self, "whose", ((key, WHOSE[key]) for key in WHOSE if self.games or key != ATTENDING))
        # A game that runs late is tonight's for as long as its doors are open.
        coming = (
            pk
            for pk, it in self.games.items()
            if it.stage == Stage.OPEN or (it.stage == Stage.PLANNED and it.ends > clock.now())
        )
        game = wanted if wanted in self.games else next(coming, None)
        whose = TICKED if asked else ATTENDING if game else PLAYED
        self.initial.update(game=game, whose=whose, characters=asked, matters=[Matter.SHEETS])
        if not self.games:
            del self.fields["game"]

    def clean(self) -> None:
        chosen = self.cleaned_data
        if self.errors:
            return
        game = self.games.get(chosen.get("game") or 0) if self.me.is_staff else None
        whose, characters = chosen.get("whose", TICKED), chosen["characters"]
        if set(chosen["matters"]) & set(PERSONAL) and whose != TICKED:
            if whose == PLAYED:
                played = characters_for(self.me).exclude(player=None, awaits="")
                played = played.exclude(state__in=GONE).order_by("name")
                characters = list(played.values_list("pk", flat=True))
                nobody = "No player has a character yet."
            elif game:
                characters = list(attending(self.me, game).values_list("pk", flat=True))
                nobody = (
                    f"Nobody with a character is checked in to {game}, or has said that she is "
                    f"coming. Choose “{WHOSE[PLAYED]}”, or tick some."
                )
            else:
                characters, nobody = [], "Choose the game."
            if not characters:
                raise forms.ValidationError(nobody)
        self.order = Order(
            chosen["matters"],
            characters,
            game,
            whole_past=chosen["past"] == "all",
            size=chosen["size"],
            both_sides=chosen["both_sides"],
        )
