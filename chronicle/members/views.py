from django.contrib import messages
from django.db import transaction
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from chronicle import clock
from chronicle.accounts import reset_links
from chronicle.accounts.access import sign_in
from chronicle.accounts.limits import secret_link
from chronicle.accounts.newcomers import sign_up_form
from chronicle.journal.writing import MACHINES
from chronicle.members import services
from chronicle.members.access import STAFF, STORYTELLERS, page
from chronicle.members.forms import InviteForm, RoleForm
from chronicle.members.models import REMOVED
from chronicle.models import Invitation, Member, Role, User
from chronicle.refusal import Refusal
from chronicle.web.acts import Done, posted, press, submit
from chronicle.web.codes import link_for_phones
from chronicle.web.paging import in_order, searched


@page(STAFF)
def roll_call(request: HttpRequest, me: Member) -> HttpResponse:
    query = searched(request)
    members = me.chronicle.members.filter(name__icontains=query).select_related("user")
    staff_first = Case(When(role=Role.PLAYER, then=1), default=0)
    open_links = me.chronicle.invitations.filter(revoked=False, expires_at__gt=clock.now())
    context = {
        "members": in_order(
            request, members.order_by("-active", staff_first, "name", "pk"), size=50
        ),
        "query": query,
        "form": InviteForm(),
        "only_here": link_for_phones(request, "/")[1],
        "invitations": [
            (link, link_for_phones(request, link.get_absolute_url())[0])
            for link in (open_links.order_by("-pk") if me.is_storyteller else ())
            if not link.lapse
        ],
    }
    return render(request, "chronicle/members.html", context)


@page(STAFF)
def suggest(request: HttpRequest, me: Member) -> HttpResponse:
    query = searched(request)
    found = me.chronicle.members.filter(name__icontains=query).order_by("name")
    machines = [name for name in MACHINES if query.casefold() in name.casefold()]
    return JsonResponse({"names": [*found.values_list("name", flat=True)[:12], *machines]})


@page(STORYTELLERS, post_only=True)
def invite(request: HttpRequest, me: Member) -> HttpResponse:
    form = InviteForm(request.POST)

    def make() -> Done:
        services.invite(me, form.cleaned_data["role"], days=form.cleaned_data["days"])
        return Done(me.url("members"), "The link is ready to copy.")

    return press(request, me, make, back=me.url("members"), form=form)


@page(STORYTELLERS, post_only=True)
def revoke(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    invitation = get_object_or_404(me.chronicle.invitations, pk=pk)

    def withdraw() -> Done:
        services.revoke(invitation)
        return Done(me.url("members"), "That link no longer works.")

    return press(request, me, withdraw, back=me.url("members"))


@page(STORYTELLERS)
def detail(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(me.chronicle.members.select_related("user"), pk=pk)
    now = {"role": member.standing}
    form = RoleForm(posted(request), initial={**now, "seen": now})

    def save() -> Done:
        role, reason = form.cleaned_data["role"], form.cleaned_data["reason"]
        seen = form.cleaned_data["seen"]["role"]
        if role == REMOVED:
            services.remove(me, member, reason=reason, seen=seen)
            done = Done(me.url("members"), f"{member} was removed.")
        else:
            services.appoint(me, member, role, reason=reason, seen=seen)
            done = Done(me.url("members"), f"{member} is now {role}.")
        stepped_down = member == me and role != Role.STORYTELLER
        return done._replace(url=reverse("lobby")) if stepped_down else done

    return submit(request, me, form, save) or render(
        request, "chronicle/member.html", {"member": member, "form": form}
    )


@page(STORYTELLERS)
def reset_link(request: HttpRequest, me: Member, pk: int) -> HttpResponse:
    member = get_object_or_404(me.chronicle.members.select_related("user"), pk=pk)
    context = {"member": member, "obstacle": reset_links.obstacle(me, member.user)}
    # No receipt is kept, because it would hold the link. Asking twice voids the first.
    if request.method == "POST" and member.user and not context["obstacle"]:
        context["link"] = link_for_phones(request, reset_links.issue(member.user, by=me))[0]
    return render(request, "chronicle/reset_link.html", context)


@secret_link()
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, token=token.replace("\0", ""))
    user = request.user if isinstance(request.user, User) else None
    home = reverse("home", args=[invitation.chronicle.slug])
    if user and user.memberships.filter(chronicle=invitation.chronicle, active=True).exists():
        return redirect(home)
    if invitation.lapse:
        why = f"This invitation {invitation.lapse}. Ask a storyteller for a new one."
        return render(request, "account/dead_link.html", {"why": why}, status=410)
    form = None if user else sign_up_form(request)
    if request.method == "POST" and (not form or form.is_valid()):
        try:
            # A refused invitation must leave no account behind.
            with transaction.atomic():
                joiner = form.save() if form else user
                assert joiner
                services.join(joiner, invitation)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            sign_in(request, joiner)
            return redirect(home)
    return render(request, "chronicle/join.html", {"invitation": invitation, "form": form})
