from django.urls import path

from karma.tokens import views

urlpatterns = [
    path("tokens/take/", views.take, name="take_tokens"),
    path("tokens/nominate/", views.nominate, name="nominate"),
    path("tokens/<int:pk>/", views.adjust, name="adjust_tokens"),
]
