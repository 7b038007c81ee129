from django.urls import path

from sheets.rolls import views

urlpatterns = [path("characters/<int:pk>/roll/", views.roll, name="roll")]
