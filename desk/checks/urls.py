from django.urls import path

from desk.checks import mark_views, status_views, views

urlpatterns = [
    path("audit/look/", views.look, name="look"),
    path("audit/look/newest/", views.newest, name="look_newest"),
    path("audit/status/", status_views.report, name="status_report"),
    path("audit/status/report.csv", status_views.download, name="status_csv"),
    path("audit/checked/", mark_views.checked, name="checked"),
    path("audit/checked/<int:pk>/", mark_views.check, name="check"),
    path("audit/checked/marks/<int:pk>/take-back/", mark_views.take_back, name="unmark"),
]
