"""The page that starts a challenge by itself."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from chronicle.members.access import SCENE_RUNNERS, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, submit
from chronicle.web.forms import NameField
from combat.fights import services
from combat.fights.from_sheets import arrivals
from combat.live.rules.alone import ByItself
from combat.live.rules.attacking import BARE
from combat.live.rules.powers import rules_of
from combat.live.stage import REACHES
from sheets.characters.forms import CharacterField


class ChallengeForm(forms.Form):
    against = forms.IntegerField(
        label="Or your number",
        required=False,
        min_value=0,
        max_value=99,
        help_text="With no defender, this makes it static. With neither, it is a simple test.",
    )
    reach = forms.ChoiceField(label="From", choices=REACHES)
    majesty = forms.BooleanField(label="The defender has Majesty up", required=False)
    unseen = forms.BooleanField(label="The challenger is unseen", required=False)
    alias = NameField(label="Or is seen as", required=False)
    overrule = NameField(label="Reason to overrule a rule", required=False, max_length=300)
    field_order = ("challenger", "deed", "defender", "against")

    def __init__(self, data: QueryDict | None, reader: Member) -> None:
        super().__init__(data)
        self.fields["challenger"] = CharacterField(reader, label="Challenger")
        self.fields["defender"] = CharacterField(reader, label="Defender", required=False)
        bare = [(key, f"A {key.title()} challenge") for key in BARE]
        named = [(name, name) for name in rules_of(reader.chronicle.book).deeds]
        self.fields["deed"] = forms.ChoiceField(label="With", choices=[*bare, *named])
        self.order_fields(self.field_order)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("defender") and given["defender"] == given.get("challenger"):
            self.add_error("defender", "She cannot challenge herself.")
        elif given.get("defender") and given.get("against") is not None:
            self.add_error("against", "Give a defender or a number, not both.")
        return given


@page(SCENE_RUNNERS)
def challenge(request: HttpRequest, me: Member) -> HttpResponse:
    if not me.chronicle.book.challenges:
        raise Http404
    form = ChallengeForm(posted(request), me)

    def begin() -> Done:
        given = dict(form.cleaned_data)
        named = [her for her in (given.pop("challenger"), given.pop("defender")) if her]
        fight = services.start(me, "A challenge" if len(named) > 1 else "A test")
        coming = arrivals(fight.chronicle, services.fit_to_enter(me, named))
        services.act(me, fight, ByItself(arrivals=coming, **given))
        return Done(me.url("fight", fight.pk))

    if response := submit(request, me, form, begin):
        return response
    return render(request, "combat/live/alone.html", {"form": form})
