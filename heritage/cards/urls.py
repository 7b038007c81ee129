from django.urls import path

from heritage.cards import views

urlpatterns = [path("cards/", views.cards, name="heritage_cards")]
