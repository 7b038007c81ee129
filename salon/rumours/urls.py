from django.urls import path

from salon.rumours import staff_views, views

urlpatterns = [
    path("rumours/", views.index, name="rumours"),
    path("rumours/heard/", views.heard, name="rumours_heard"),
    path("rumours/propose/", views.propose, name="propose_rumour"),
    path("rumours/new/", staff_views.new, name="new_rumour"),
    path("rumours/<int:pk>/", staff_views.one, name="rumour"),
    path("rumours/<int:pk>/truth/", staff_views.truth, name="rumour_truth"),
    path("rumours/<int:pk>/withdraw/", staff_views.withdraw, name="withdraw_rumour"),
    path("rumours/<int:pk>/decline/", staff_views.decline, name="decline_rumour"),
    path("rumours/<int:pk>/discard/", staff_views.discard, name="discard_rumour"),
    path("rumours/<int:pk>/take-back/", views.take_back, name="take_back_rumour"),
]
