from django.urls import URLPattern, path

from downtime.hunting import views

urlpatterns: list[URLPattern] = [
    path("", views.screen, name="hunt"),
    path("all/", views.log, name="hunts"),
    path("<int:pk>/", views.past, name="past_hunt"),
    path("hunters/<int:pk>/herd/", views.herd, name="feed_from_herd"),
    path("hunters/<int:pk>/grant/", views.grant, name="grant_hunt"),
    path("hunters/<int:pk>/supply/", views.supply, name="hunting_supply"),
]
