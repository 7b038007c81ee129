from django.urls import path

from desk.queue import views

urlpatterns = [path("queue/", views.queue, name="queue")]
