from django.urls import path

from downtime.queue import player_views, together_views, views

urlpatterns = [
    path("queue/", views.queue, name="action_queue"),
    path("queue/<int:pk>/", views.answer, name="answer_action"),
    path("queue/<int:pk>/draft/", views.jot, name="jot_answer"),
    path("queue/<int:pk>/assign/", views.assign, name="assign_action"),
    path("queue/<int:pk>/ask/", views.ask, name="ask_about_action"),
    path("queue/<int:pk>/roll/", views.call, name="call_action_roll"),
    path("queue/<int:pk>/follow-up/", views.follow_up, name="answer_follow_up"),
    path("queue/<int:pk>/together/", together_views.together, name="answer_together"),
    path("queue/questions/<int:pk>/drop/", views.stop_waiting, name="stop_waiting"),
    path("queue/periods/<int:pk>/", player_views.players, name="queue_players"),
    path(
        "queue/periods/<int:period>/extend/<int:pk>/", player_views.extend, name="grant_extension"
    ),
]
