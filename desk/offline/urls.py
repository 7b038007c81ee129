from django.urls import path

from desk.offline import views

urlpatterns = [path("offline/", views.about, name="offline")]
