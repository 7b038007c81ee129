from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse

from chronicle.models import User


def account_of(request: HttpRequest) -> User:
    """The signed-in user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def sign_in(request: HttpRequest, user: User) -> None:
    """Asks for no second factor, so it is only for an account that is new, in use or the demo's."""
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])


def admit(request: HttpRequest, user: User, then: str) -> HttpResponse:
    """Sign her in, by way of her second factor if she has one."""
    if request.user.is_authenticated:
        logout(request)
    response: HttpResponse = perform_login(request, user, redirect_url=then)
    return response
