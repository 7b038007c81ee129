from allauth.account import views as allauth
from django.conf import settings
from django.urls import path, re_path

from chronicle.accounts import discord_views, second_factor_views, views

# Only the parts of allauth that are offered: there is no open registration.
urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.sign_in_page, name="account_login"),
    path("login/code/", second_factor_views.AskForCode.as_view(), name="mfa_authenticate"),
    path("second-factor/", second_factor_views.manage, name="second_factor"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("first/<str:token>/", views.first_account, name="first_account"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/link/<str:token>/", views.use_reset_link, name="use_reset_link"),
    path("password/reset/", views.forgot_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.use_mailed_link,
        name="account_reset_password_from_key",
    ),
]

with_discord = [
    path("discord/", discord_views.manage, name="discord"),
    path("discord/login/", discord_views.start, name="discord_login"),
    path("discord/login/callback/", discord_views.callback, name="discord_callback"),
]
if settings.DISCORD_SIGN_IN:
    urlpatterns += with_discord
