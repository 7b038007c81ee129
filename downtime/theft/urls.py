from django.urls import path

from downtime.theft import views

urlpatterns = [
    path("sites/<int:pk>/steal/", views.steal, name="steal"),
    path("thefts/", views.index, name="thefts"),
    path("thefts/<int:pk>/", views.show, name="theft"),
]
