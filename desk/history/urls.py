from django.urls import path

from desk.history import entries, views

urlpatterns = [
    path("characters/<int:pk>/history/xp/", views.statement, name="xp_statement"),
    path("characters/<int:pk>/history/sheet/", views.past_sheet, name="past_sheet"),
    path("characters/<int:pk>/history/compare/", views.compare, name="compare_dates"),
    path("characters/<int:pk>/history/<int:entry_pk>/", entries.her_entry, name="her_entry"),
    path("queries/<int:pk>/", entries.query, name="query"),
]
