from django.urls import path

from downtime.editor import map_views, views

urlpatterns = [
    path("", map_views.board, name="town_editor"),
    path("found/", map_views.found, name="found_town"),
    path("found/penance/", map_views.found_penance, name="found_penance"),
    path("map/", map_views.card, name="edit_town"),
    path("picture/", map_views.picture, name="town_picture"),
    path("sites/<int:pk>/edges/remove/", views.remove_edge, name="remove_edge"),
    path("sites/<int:pk>/edges/<slug:when>/", views.edge, name="edit_edge"),
]
for kind in ("district", "fief", "site"):
    urlpatterns += [
        path(f"{kind}s/new/", views.add, {"kind": kind}, name=f"add_{kind}"),
        path(f"{kind}s/<int:pk>/", views.change, {"kind": kind}, name=f"edit_{kind}"),
        path(f"{kind}s/<int:pk>/retire/", views.retire, {"kind": kind}, name=f"retire_{kind}"),
        path(f"{kind}s/<int:pk>/restore/", views.restore, {"kind": kind}, name=f"restore_{kind}"),
    ]
