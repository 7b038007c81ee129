from django.urls import path

from desk.offline import views

urlpatterns = [
    # A worker governs only the addresses at or below its own folder.
    path("worker.js", views.worker, name="offline_worker"),
    path("offline/", views.reader, name="offline_reader"),
    path("offline/copy/", views.copy, name="offline_copy"),
]
