"""The routes that lie outside any chronicle."""

from functools import partial

from chronicle.models import User
from tests.guards.routes.row import (
    ANYONE,
    MEMBERS,
    SIGNED_IN,
    SIGNED_OUT,
    Route,
    Text,
)
from tests.support.game import PASSWORD

Outside = partial(Route, in_chronicle=False, keyed=False)
NEW = "seven crows on a wire"
SIGN_UP = {"name": Text("Nell"), "username": "nell", "password1": NEW, "password2": NEW}


def with_mail(house, settings):
    settings.MAIL_IS_SET_UP = True


def only_demo_accounts(house, settings):
    User.objects.update(is_demo=True)


def as_the_demo(house, settings):
    settings.DEMO = True
    User.objects.filter(pk=house.player.user_id).update(is_demo=True)


ROUTES = [
    Outside("healthz", get=ANYONE),
    Outside("lobby", get=SIGNED_IN, query={"all": "1"}),
    Outside("account", get=SIGNED_IN, post=SIGNED_IN, form={"name": Text("Nell"), "email": ""}),
    Outside("account_inactive", get=ANYONE),
    Outside(
        "account_login",
        get=ANYONE,
        get_status=(200, 302),
        post=SIGNED_OUT,
        told_no=SIGNED_IN,
        form={"login": "canyon-player", "password": PASSWORD},
        reads=("next",),
    ),
    Outside(
        "account_logout",
        get=ANYONE,
        get_status=(200, 302),
        post=ANYONE,
        post_writes=False,
        reads=("next",),
    ),
    Outside(
        "account_change_password",
        get=SIGNED_IN,
        post=SIGNED_IN,
        form={"oldpassword": PASSWORD, "password1": NEW, "password2": NEW},
    ),
    # Nobody here is halfway through signing in, so this only leads away.
    Outside("mfa_authenticate", get=ANYONE, get_status=302),
    # The first step keeps its secret in the session.
    Outside(
        "second_factor",
        get=SIGNED_IN,
        post=SIGNED_IN,
        post_writes=False,
        form={"password": PASSWORD, "do": "begin"},
    ),
    # Everyone here has a password, so this only leads on to changing it.
    Outside("account_set_password", get=SIGNED_IN, get_status=302),
    Outside(
        "account_reset_password",
        get=ANYONE,
        post=ANYONE,
        post_writes=False,
        form={"email": "owner@example.org"},
        prepare=with_mail,
    ),
    Outside("account_reset_password_done", get=ANYONE),
    Outside("account_reset_password_from_key_done", get=ANYONE),
    Outside("account_reset_password_from_key", ("mail_uid", "spent_mail_key"), get=ANYONE),
    Outside(
        "use_reset_link",
        ("reset_token",),
        get=ANYONE,
        post=ANYONE,
        form={"new_password1": NEW, "new_password2": NEW},
    ),
    Outside(
        "first_account",
        ("first_token",),
        get=ANYONE,
        post=ANYONE,
        form=SIGN_UP,
        prepare=only_demo_accounts,
    ),
    Outside(
        "join",
        ("invitation_token",),
        get=ANYONE,
        get_status=(200, 302),
        post=(*SIGNED_OUT, "outsider"),
        told_no=(*MEMBERS, "removed"),
        form=SIGN_UP,
    ),
    Outside(
        "new_chronicle",
        get=SIGNED_IN,
        post=SIGNED_IN,
        form={"name": Text("Ashes"), "start": "1994-03-01", "turn_hour": 6, "with_penance": []},
    ),
    Outside("enter_demo", post=ANYONE, form={"account": "canyon-player"}, prepare=as_the_demo),
]
