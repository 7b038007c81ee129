from django.urls import path

from sheets.queries import views

urlpatterns = [
    path("queries/", views.index, name="queries"),
    path("characters/<int:pk>/history/queries/", views.index, name="her_queries"),
]
