from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from chronicle.accounts.access import sign_in
from chronicle.accounts.forms import SignUpForm
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member, User
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press
from chronicle.web.codes import link_for_phones
from chronicle.web.paging import number
from desk.imports import claims
from desk.imports.models import Claimant


@page(STORYTELLERS)
def links(request: HttpRequest, me: Member) -> HttpResponse:
    found = claims.links_for(me)

    def change() -> Done:
        wanted, do = number(request.POST.get("which")), request.POST.get("do")
        if do == "lapsed":
            claims.renew_lapsed(me)
            return Done(request.path, "The new links are ready to copy.")
        link = next((each for each, _ in found if each.pk == wanted), None)
        if not link or do not in ("revoke", "renew"):
            raise Refusal("That link is no longer waiting to be used.")
        claims.reissue(link, revoke=do == "revoke")
        said = "That link no longer works." if do == "revoke" else "The new link is ready to copy."
        return Done(request.path, said)

    if request.method == "POST":
        return press(request, me, change, back=request.path)
    base = link_for_phones(request, me.url("claim_link", "-"))[0].removesuffix("-/")
    rows = [(link, characters, f"{base}{link.token}/") for link, characters in found]
    lapsed = sum(bool(link.lapse) and not link.revoked for link, _ in found)
    return render(request, "desk/imports/links.html", {"rows": rows, "lapsed": lapsed})


def claim(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """Open to whoever has the link, since she may have no account yet."""
    link = get_object_or_404(Claimant, chronicle__slug=slug, token=token.replace("\0", ""))
    claims.vetted(link.chronicle_id, link)
    user = request.user if isinstance(request.user, User) else None
    home = reverse("home", args=[slug])
    if user and link.member and link.member.user_id == user.pk:
        return redirect(home)
    if link.lapse:
        why = f"This link {link.lapse}. Ask a storyteller for a new one."
        return render(request, "account/dead_link.html", {"why": why}, status=410)
    form = None if user else SignUpForm(posted(request))
    if request.method == "POST" and (not form or form.is_valid()):
        try:
            # A refused claim must leave no account behind.
            with transaction.atomic():
                player = form.save() if form else user
                assert player
                characters = claims.claim(player, link)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            sign_in(request, player)
            only = len(characters) == 1
            return redirect(reverse("sheet", args=[slug, characters[0].pk]) if only else home)
    waiting = claims.awaiting(link.chronicle_id)[link.mark]
    context = {"link": link, "form": form, "characters": waiting}
    response = render(request, "desk/imports/claim.html", context)
    response["Cache-Control"] = "private, no-store"
    return response
