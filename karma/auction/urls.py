from django.urls import path

from karma.auction import dealing_views, views

urlpatterns = [
    path("chapters/<int:pk>/auction/", dealing_views.auctions, name="auctions"),
    path("tables/<int:pk>/", views.table, name="auction"),
    path("tables/<int:pk>/stream/", views.follow, name="auction_stream"),
]
