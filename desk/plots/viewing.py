"""Staff switch one browser to a player's view, and back."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.members.access import EVERYONE, VIEWING, page
from chronicle.models import Member
from chronicle.push.publishing import end_streams
from chronicle.web.acts import posted
from sheets.characters.reading import still_played_by


class SwitchForm(forms.Form):
    # It names the view that she wants, so that sending it twice does no harm.
    to = forms.ChoiceField(
        label="The view",
        choices=[("player", "player"), ("staff", "staff")],
        widget=forms.HiddenInput,
    )


@page(EVERYONE)
def switch(request: HttpRequest, me: Member) -> HttpResponse:
    if not (me.is_staff or me.viewing_as_player):
        raise PermissionDenied("This is for staff. You already see what a player sees.")
    form = SwitchForm(posted(request))
    if not form.is_valid():
        own = still_played_by(me)
        return render(request, "desk/plots/view.html", {"form": form, "own": own})
    viewing = set(request.session.get(VIEWING, ())) - {me.pk}
    if form.cleaned_data["to"] == "player":
        viewing.add(me.pk)
    else:
        messages.success(request, f"You are {me.true_role} again.")
    request.session[VIEWING] = sorted(viewing)
    # Saved first, or a stream that reconnects at once would get the view that she has left.
    request.session.save()
    end_streams(me.pk)
    return redirect(me.url("home"))
