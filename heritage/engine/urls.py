from django.urls import path

from heritage.engine import views

urlpatterns = [path("how-to-play/", views.how_to_play, name="heritage_rules")]
