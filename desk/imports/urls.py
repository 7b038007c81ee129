from django.urls import URLPattern, URLResolver, path

from desk.imports import claim_views, views

urlpatterns: list[URLPattern | URLResolver] = [
    path("import/", views.index, name="imports"),
    path("import/<int:pk>/", views.detail, name="import"),
    path("import/players/", claim_views.links, name="claim_links"),
    path("claim/<str:token>/", claim_views.claim, name="claim_link"),
]
