from django.urls import URLPattern, URLResolver, include, path

from desk.audit import views as audit
from desk.checklist import views as checklist
from desk.clockwork import views as clockwork
from desk.home import views as home
from desk.sheet import views as sheet

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("desk.queue.urls")),
    path("", include("desk.history.urls")),
    path("", include("desk.checks.urls")),
    path("games/", include("desk.games.urls")),
    path("", include("desk.paper.urls")),
    path("", include("desk.plots.urls")),
    path("", include("desk.search.urls")),
    path("", include("desk.offline.urls")),
    path("", include("desk.imports.urls")),
    path("", include("desk.exports.urls")),
    path("", include("desk.api.urls")),
    path("", home.home, name="home"),
    path("more/", home.more, name="more"),
    path("first-steps/", checklist.index, name="first_steps"),
    path("first-steps/do/", checklist.button, name="first_steps_button"),
    path("clockwork/", clockwork.index, name="clockwork"),
    path("sheet/", sheet.own, name="own_sheet"),
    path("characters/<int:pk>/", sheet.sheet, name="sheet"),
    path("characters/<int:pk>/history/", audit.history, name="history"),
    path("audit/", audit.index, name="audit"),
    path("audit/lines.csv", audit.download, name="audit_csv"),
    path("audit/<int:pk>/", audit.entry, name="entry"),
    path("audit/<int:pk>/reverse/", audit.reverse, name="reverse"),
]
