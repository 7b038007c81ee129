from django.urls import path

from karma.chapters import gain_views, hidden_views, running_views, views

urlpatterns = [
    path("", views.hub, name="karma"),
    path("chapters/new/", running_views.begin, name="begin_chapter"),
    path("chapters/<int:pk>/", views.chapter, name="chapter"),
    path("chapters/<int:pk>/end/", running_views.end, name="end_chapter"),
    path("chapters/<int:pk>/close/", running_views.close, name="close_chapter"),
    path("story/", running_views.story, name="close_story"),
    path("gains/new/", gain_views.note, name="note_gain"),
    path("gains/<int:pk>/", gain_views.gain, name="gain"),
    path("hidden/", hidden_views.index, name="hidden_obligations"),
    path("hidden/<int:pk>/", hidden_views.one, name="hidden_obligation"),
]
