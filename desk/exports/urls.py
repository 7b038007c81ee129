from django.urls import path

from desk.exports import views

urlpatterns = [
    path("export/", views.export, name="export"),
    path("export/json/", views.everything, name="export_whole"),
    path("export/town/", views.town, name="export_town"),
    path("export/<slug:form>/", views.download, name="export_file"),
]
