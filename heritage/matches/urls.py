from django.urls import path

from heritage.matches import views

urlpatterns = [
    path("", views.lobby, name="heritage"),
    path("learn/", views.learn, name="heritage_learn"),
    path("legacies/<int:pk>/", views.legacy, name="legacy"),
    path("games/<int:pk>/seat/", views.seat, name="heritage_seat"),
]
