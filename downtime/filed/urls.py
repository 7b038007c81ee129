from django.urls import path

from downtime.filed import views

urlpatterns = [
    path("actions/<int:pk>/", views.action, name="filing"),
]
