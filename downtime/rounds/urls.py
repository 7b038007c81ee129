from django.urls import path

from downtime.rounds import night_out_views as views

urlpatterns = [
    path("begin/", views.begin, name="begin_night_out"),
    path("grant/", views.grant, name="grant_night_out"),
]
