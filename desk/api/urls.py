from django.urls import path

from desk.api import views

urlpatterns = [
    path("tokens/", views.index, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke, name="revoke_token"),
]
