from django.http import HttpRequest, HttpResponse
from django.urls import path

from chronicle import urls
from chronicle.accounts.access import account_of
from chronicle.models import Member


def floor(request: HttpRequest, slug: str) -> HttpResponse:
    """The least that a member's page can do: load the session, the user and her membership."""
    # Not the product's `membership`, which loads the chronicle too and would raise the floor.
    Member.objects.get(user=account_of(request), chronicle__slug=slug, active=True)
    return HttpResponse(b"ok")


# First, so that the floor is not padded by a search through the product's addresses.
urlpatterns = [path("floor/<slug:slug>/", floor, name="floor"), *urls.urlpatterns]
