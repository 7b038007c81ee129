from django.urls import path

from sheets.endings import views

urlpatterns = [
    path("characters/<int:pk>/end/", views.end, name="end_character"),
    path("characters/<int:pk>/ending/", views.ending, name="ending"),
    path("characters/<int:pk>/ending/announce/", views.announce, name="announce_ending"),
    path("characters/<int:pk>/retire/", views.retire, name="retire"),
    path("retirements/<int:pk>/withdraw/", views.withdraw, name="withdraw_retirement"),
    path("retirements/<int:pk>/decline/", views.decline, name="decline_retirement"),
]
