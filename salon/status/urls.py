from django.urls import path

from salon.status import views

urlpatterns = [
    path("salon/status/of/<int:pk>/", views.standing, name="standing"),
    path("salon/status/requests/<int:pk>/", views.petition, name="petition"),
]
