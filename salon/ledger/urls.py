from django.urls import path

from salon.ledger import move_views, views

urlpatterns = [
    path("", views.ledger, name="ledger"),
    path("sphere/", views.sphere, name="sphere"),
    path("sphere/history/", views.sphere_history, name="sphere_history"),
    path("earn/", move_views.earn, name="earn_level"),
    path("holders/<int:pk>/lose/", move_views.lose, name="lose_level"),
    path("holders/<int:pk>/cede/", move_views.cede, name="cede_level"),
    path("cessions/<int:pk>/", move_views.cession, name="cession"),
]
