from django.urls import path

from downtime.periods import views

urlpatterns = [path("", views.overview, name="downtime")]
