from django.urls import path

from heritage.lineage import views

urlpatterns = [
    path("lineage/", views.book, name="lineage"),
    path("lineage/sire/", views.sire, name="lineage_sire"),
    path("lineage/suggest/", views.suggest, name="lineage_suggest"),
    path("lineage/bring/<int:pk>/", views.bring, name="lineage_bring"),
]
