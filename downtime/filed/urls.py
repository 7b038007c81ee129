from django.urls import path

from downtime.filed import views, writing_views

urlpatterns = [
    path("actions/", views.past, name="filings"),
    path(
        "actions/write/<int:period>/<int:character>/<int:n>/",
        writing_views.write,
        name="write_filing",
    ),
    path("actions/<int:pk>/", views.action, name="filing"),
    path("actions/<int:pk>/edit/", writing_views.edit, name="edit_filing"),
    path("actions/<int:pk>/withdraw/", views.withdraw, name="withdraw_filing"),
    path("actions/calls/<int:pk>/", views.roll, name="roll_for_filing"),
]
