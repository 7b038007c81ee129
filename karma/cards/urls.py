from django.urls import path

from karma.cards import prize_views, views

urlpatterns = [
    path("deck/", views.deck, name="karma_deck"),
    path("cards/<int:pk>/", prize_views.prize, name="prize"),
    path("cards/<int:pk>/refund/", prize_views.refund, name="refund_prize"),
    path("used/<int:pk>/", views.used, name="karma_used"),
]
