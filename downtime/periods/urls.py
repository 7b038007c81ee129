from django.urls import path

from downtime.periods import views

urlpatterns = [
    path("", views.overview, name="downtime"),
    path("periods/new/", views.open_one, name="open_period"),
    path("periods/<int:pk>/", views.release, name="release_period"),
    path("periods/<int:pk>/change/", views.change, name="change_period"),
    path("periods/<int:pk>/close/", views.close, name="close_period"),
    path("periods/<int:pk>/reopen/", views.reopen, name="reopen_period"),
]
