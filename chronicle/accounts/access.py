from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from chronicle.models import User


def account_of(request: HttpRequest) -> User:
    """The signed-in user, in a view that requires one."""
    assert isinstance(request.user, User)
    return request.user


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[0])
