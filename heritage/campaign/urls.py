from django.urls import path

from heritage.campaign import views

urlpatterns = [path("legacies/<int:pk>/campaign/", views.campaign, name="heritage_campaign")]
