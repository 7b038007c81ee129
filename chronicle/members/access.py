"""The one way into a chronicle's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseNotAllowed
from django.utils import timezone

from chronicle.accounts.access import account_of
from chronicle.figures import listed
from chronicle.models import Member, Role, System
from chronicle.rulebooks.makeup import Subject

STORYTELLERS = (Role.STORYTELLER,)
SCENE_RUNNERS = (*STORYTELLERS, Role.NARRATOR)
STAFF = (*SCENE_RUNNERS, Role.AUDITOR)
EVERYONE = (*STAFF, Role.PLAYER)

# In the session: the ids of the memberships that this browser uses as a player.
VIEWING = "viewing_as_player"

View = Callable[..., HttpResponseBase]


def page(
    roles: tuple[Role, ...],
    *,
    system: System | None = None,
    needs: Subject | None = None,
    post_only: bool = False,
) -> Callable[[View], View]:
    """Hand the view the reader's membership. To an outsider the chronicle does not exist.

    Nor does a page whose `system` is off, or that `needs` what the rulebook does without.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            me = membership(request, slug)
            request.member = me  # type: ignore[attr-defined]
            if system and system not in me.chronicle.systems:
                raise Http404
            if needs and not getattr(me.chronicle.book.has, needs):
                raise Http404
            if me.role not in roles:
                raise PermissionDenied(f"This is for {listed([f'{role}s' for role in roles])}.")
            if post_only and request.method != "POST":
                return HttpResponseNotAllowed(["POST"])
            with timezone.override(me.chronicle.zone):
                response = view(request, me, **kwargs)
            # Back shows a stored page without asking, even after she has signed out.
            keeping = "no-cache" if response.has_header("ETag") else "no-store"
            response["Cache-Control"] = f"private, {keeping}"
            return response

        return guarded

    return guard


def forbid_if_shut_out(concerns_one: bool) -> None:
    """For a page that cannot leave one character out and still be true."""
    if concerns_one:
        raise PermissionDenied(
            "This cannot be shown without a character whom you are shut out of. "
            "Leave it to other staff. If none of them can open it either, ask a storyteller "
            "who can see her to let you back in."
        )


def membership(request: HttpRequest, slug: str) -> Member:
    try:
        me = Member.objects.select_related("chronicle").get(
            user=account_of(request), chronicle__slug=slug, active=True
        )
    except Member.DoesNotExist:
        raise Http404 from None
    if me.pk in request.session.get(VIEWING, ()):
        me.view_as_player()
    return me
