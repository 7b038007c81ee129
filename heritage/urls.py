from django.urls import include, path

urlpatterns = [
    path("", include("heritage.matches.urls")),
    path("", include("heritage.table.urls")),
    path("", include("heritage.cards.urls")),
    path("", include("heritage.engine.urls")),
    path("", include("heritage.campaign.urls")),
    path("", include("heritage.lineage.urls")),
]
