from django.urls import path

from desk.games import views

urlpatterns = [path("calendar/<str:token>.ics", views.calendar_feed, name="calendar_feed")]
