from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from chronicle.accounts.access import sign_in
from chronicle.accounts.limits import secret_link
from chronicle.accounts.newcomers import sign_up_form
from chronicle.members.access import STORYTELLERS, page
from chronicle.models import Member, User
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, press
from chronicle.web.codes import link_for_phones
from chronicle.web.paging import in_order, number, searched
from desk.imports import claims
from desk.imports.models import Claimant

LINKS_TO_A_PAGE = 20


@page(STORYTELLERS)
def links(request: HttpRequest, me: Member) -> HttpResponse:
    # She comes back to the same page of the same search.
    here = request.get_full_path()

    def change() -> Done:
        wanted, do = number(request.POST.get("which")), request.POST.get("do")
        if do == "lapsed":
            claims.renew_lapsed(me)
            return Done(here, "The new links are ready to copy.")
        link = claims.links_for(me).filter(pk=wanted or 0).first()
        if not link or do not in ("revoke", "renew"):
            raise Refusal("That link is no longer waiting to be used.")
        claims.reissue(link, revoke=do == "revoke")
        if do == "revoke":
            return Done(here, f"The link for {link.name} no longer works.")
        return Done(here, f"The new link for {link.name} is ready to copy.")

    if request.method == "POST":
        return press(request, me, change, back=here)
    sample, only_here = link_for_phones(request, me.url("claim_link", "-"))
    base = sample.removesuffix("-/")
    words = searched(request)
    found = in_order(request, claims.links_for(me, words), size=LINKS_TO_A_PAGE)
    shown = claims.vetted(me.chronicle_id, *found)
    handed = zip(shown, claims.names_awaiting(me.chronicle_id, *shown), strict=True)
    rows = [(link, names, f"{base}{link.token}/") for link, names in handed]
    context = {
        "rows": rows,
        "page": found,
        "words": words,
        "here": here,
        "lapsed": claims.lapsed_for(me).count(),
        "only_here": only_here,
    }
    return render(request, "desk/imports/links.html", context)


@secret_link()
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
    form = None if user else sign_up_form(request)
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
    [waiting] = claims.names_awaiting(link.chronicle_id, link)
    context = {"link": link, "form": form, "characters": waiting}
    response = render(request, "desk/imports/claim.html", context)
    response["Cache-Control"] = "private, no-store"
    return response
