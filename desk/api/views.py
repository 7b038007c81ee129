from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from chronicle.members.access import EVERYONE, page
from chronicle.models import Member
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.forms import NameField
from chronicle.web.paging import newest_first
from desk.api import tokens

# Carries a new secret across the redirect. A session or a receipt would put it in the database.
COOKIE = "new_token"


class TokenForm(forms.Form):
    name = NameField(
        max_length=60, help_text="What will use it, such as Dice bot. Storytellers can read this."
    )
    read_only = forms.BooleanField(
        label="Read only", required=False, help_text="It can look, and change nothing."
    )
    as_player = forms.BooleanField(
        label="A player's view", required=False, help_text="It has none of your staff powers."
    )

    def __init__(self, data: QueryDict | None, me: Member) -> None:
        super().__init__(data)
        if not me.is_staff:
            del self.fields["as_player"]


@page(EVERYONE)
def index(request: HttpRequest, me: Member) -> HttpResponse:
    form, made = TokenForm(posted(request), me), []

    def make() -> Done:
        made.append(tokens.issue(me, **form.cleaned_data))
        return Done(request.path, "The token is made.")

    if response := submit(request, me, form, make):
        for secret in made:
            response.set_cookie(
                COOKIE,
                secret,
                max_age=60,
                path=request.path,
                secure=request.is_secure(),
                httponly=True,
                samesite="Strict",
            )
        return response
    carried = request.COOKIES.get(COOKIE, "")
    new = tokens.find(carried) if carried else None
    context = {
        "form": form,
        "page": newest_first(request, tokens.tokens_for(me), size=30),
        "new": new,
        "secret": carried if new and new.member_id == me.pk else "",
        "first_call": request.build_absolute_uri(reverse("api:get_me")),
    }
    response = render(request, "desk/api/tokens.html", context)
    if carried:
        response.delete_cookie(COOKIE, path=request.path, samesite="Strict")
    return response


@page(EVERYONE, post_only=True)
def revoke(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    token, back = get_object_or_404(tokens.revocable_by(me), pk=pk), me.url("tokens")

    def end() -> Done:
        tokens.revoke(me, token)
        return Done(back, f"“{token}” is revoked, and opens nothing now.")

    return press(request, me, end, back=back)
