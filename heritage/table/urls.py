from django.urls import path

from heritage.table import views

urlpatterns = [
    path("games/<int:pk>/", views.table, name="heritage_match"),
    path("games/<int:pk>/stream/", views.follow, name="heritage_match_stream"),
]
