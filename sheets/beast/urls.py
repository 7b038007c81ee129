from django.urls import path

from sheets.beast import trial_views, views

urlpatterns = [
    path("characters/<int:pk>/beast/", views.beast, name="beast"),
    path("characters/<int:pk>/beast/provoke/", views.provoke, name="provoke"),
    path("characters/<int:pk>/beast/other/", views.provoke_otherwise, name="provoke_otherwise"),
    path("characters/<int:pk>/beast/steer/", views.steer, name="steer_frenzy"),
    path("characters/<int:pk>/beast/end/<int:condition>/", views.end, name="end_affliction"),
    path("characters/<int:pk>/beast/wassail/", views.wassail, name="wassail"),
    path("characters/<int:pk>/beast/sin/", views.note_sin, name="note_sin"),
    path("characters/<int:pk>/beast/trigger/", views.trigger, name="trigger_derangement"),
    path("characters/<int:pk>/beast/derange/", views.derange, name="derange"),
    path("sins/", trial_views.sins, name="sins"),
    path("trials/<int:pk>/", trial_views.trial, name="trial"),
    path("trials/<int:pk>/move/", trial_views.move, name="trial_move"),
    path("trials/<int:pk>/ruling/", trial_views.overrule, name="trial_ruling"),
    path("trials/<int:pk>/mark/", trial_views.mark, name="trial_mark"),
]
