from django.urls import path

from sheets.people import views

TAB = "characters/<int:pk>/people/"

urlpatterns = [
    path(TAB, views.people, name="people"),
    path(f"{TAB}new/", views.person, name="new_person"),
    path(f"{TAB}<int:person>/", views.person, name="person"),
    path(f"{TAB}<int:person>/part/", views.part, name="part_with"),
    path("characters/lapsed/", views.lapsed, name="lapsed"),
]
