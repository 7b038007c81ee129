from django.urls import path

from combat.fights import invitations, list_views, views
from combat.live import alone

urlpatterns = [
    path("", list_views.index, name="fights"),
    path("challenge/", alone.challenge, name="lone_challenge"),
    path("join/<slug:code>/", invitations.join, name="join_fight"),
    path("<int:pk>/", views.tracker, name="fight"),
    path("<int:pk>/log/", list_views.log, name="fight_log"),
    path("<int:pk>/screen/", views.screen, name="fight_screen"),
    path("<int:pk>/stream/", views.follow, name="fight_stream"),
]
