from django.http import HttpRequest, HttpResponse
from django.urls import path

from chronicle import urls
from chronicle.members.access import membership


def floor(request: HttpRequest, slug: str) -> HttpResponse:
    """The least that a member's page can do: load the session, the user and her membership."""
    membership(request, slug)
    return HttpResponse(b"ok")


# First, so that the floor is not padded by a search through the product's addresses.
urlpatterns = [path("floor/<slug:slug>/", floor, name="floor"), *urls.urlpatterns]
