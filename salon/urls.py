from django.urls import include, path

urlpatterns = [
    path("", include("salon.ledger.urls")),
    path("", include("salon.actions.urls")),
    path("", include("salon.status.urls")),
    path("", include("salon.offices.urls")),
    path("", include("salon.boons.urls")),
    path("", include("salon.rumours.urls")),
]
