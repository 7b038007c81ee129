from django.urls import path

from desk.closing import views as closing
from desk.games import live_views, views

urlpatterns = [
    path("", views.calendar, name="games"),
    path("new/", views.write, name="new_game"),
    path("feed/", views.renew_feed, name="renew_feed"),
    path("tonight/", live_views.tonight, name="tonight"),
    path("door/<int:pk>/", live_views.scanned, name="scanned_pass"),
    path("<int:pk>/", views.game, name="game"),
    path("<int:pk>/edit/", views.write, name="edit_game"),
    path("<int:pk>/reply/", views.reply, name="reply_to_game"),
    path("<int:pk>/stage/", views.stage, name="game_stage"),
    path("<int:pk>/desk/", live_views.desk, name="game_desk"),
    path("<int:pk>/door/", live_views.door_page, name="game_door"),
    path("<int:pk>/door/do/", live_views.door_command, name="door_command"),
    path("<int:pk>/floor/", live_views.floor_command, name="floor_command"),
    path("<int:pk>/live/", live_views.follow, name="game_stream"),
    path("<int:pk>/end/", closing.session_end, name="session_end"),
]
