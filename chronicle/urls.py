from django.urls import URLPattern, URLResolver, include, path

from chronicle.accounts import urls as accounts
from chronicle.chronicles import views as chronicles
from chronicle.hosting.views import bad_request, healthz, server_error
from chronicle.house_rules import article_views as articles
from chronicle.house_rules import views as rules
from chronicle.members import views as members
from chronicle.notices import views as notices
from chronicle.outbox import urls as outbox

within_a_chronicle: list[URLPattern | URLResolver] = [
    path("settings/", chronicles.edit, name="settings"),
    path("members/", members.roll_call, name="members"),
    path("members/suggest/", members.suggest, name="suggest_member"),
    path("members/invite/", members.invite, name="invite"),
    path("members/invitations/<int:pk>/revoke/", members.revoke, name="revoke"),
    path("members/<int:pk>/", members.detail, name="member"),
    path("members/<int:pk>/reset-link/", members.reset_link, name="reset_link"),
    path("rules/", rules.contents, name="rules"),
    path("rules/change/", rules.change, name="change_rule"),
    path("rules/own/new/", articles.write, name="new_article"),
    path("rules/own/<int:pk>/", articles.read, name="article"),
    path("rules/own/<int:pk>/edit/", articles.write, name="edit_article"),
    path("rules/<slug:key>/", rules.chapter, name="rules_chapter"),
    path("inbox/", notices.inbox, name="inbox"),
    path("inbox/<int:pk>/", notices.follow, name="notice"),
    path("", include(outbox)),
    path("", include("desk.urls")),
    path("", include("downtime.urls")),
    path("combat/", include("combat.urls")),
    path("karma/", include("karma.urls")),
    path("heritage/", include("heritage.urls")),
    path("salon/", include("salon.urls")),
    path("", include("sheets.urls")),
]

handler400 = bad_request
handler500 = server_error

urlpatterns = [
    path("c/<slug:slug>/", include(within_a_chronicle)),
    path("", chronicles.lobby, name="lobby"),
    path("join/<str:token>/", members.join, name="join"),
    path("accounts/", include(accounts)),
    path("healthz", healthz, name="healthz"),
    path("", include("desk.founding.urls")),
    *outbox.at_the_root,
    path("", include("desk.offline.root_urls")),
    path("", include("desk.games.root_urls")),
    path("", include("desk.api.root_urls")),
    path("", include("desk.exports.root_urls")),
]
