from django.urls import path

from sheets.diablerie import views

urlpatterns = [
    path("characters/<int:pk>/beast/diablerie/", views.begin, name="begin_diablerie"),
    path("diableries/<int:pk>/", views.diablerie, name="diablerie"),
    path("diableries/<int:pk>/elder/", views.elder, name="diablerie_elder"),
    path("diableries/<int:pk>/texts/", views.texts, name="diablerie_texts"),
]
