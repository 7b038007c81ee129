from django.urls import path

from salon.ledger import move_views, views

urlpatterns = [
    path("salon/", views.ledger, name="ledger"),
    path("salon/sphere/", views.sphere, name="sphere"),
    path("salon/sphere/history/", views.sphere_history, name="sphere_history"),
    path("salon/earn/", move_views.earn, name="earn_level"),
    path("salon/holders/<int:pk>/lose/", move_views.lose, name="lose_level"),
    path("salon/holders/<int:pk>/cede/", move_views.cede, name="cede_level"),
    path("salon/cessions/<int:pk>/", move_views.cession, name="cession"),
]
