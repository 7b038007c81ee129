from django.urls import include, path

urlpatterns = [
    path("", include("karma.chapters.urls")),
    path("", include("karma.tokens.urls")),
    path("", include("karma.cards.urls")),
    path("", include("karma.auction.urls")),
    path("", include("karma.transformation.urls")),
]
