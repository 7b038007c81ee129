from django.urls import path

from sheets.spent import views

urlpatterns = [
    path("characters/refresh/", views.refresh, name="refresh_traits"),
    path("characters/<int:pk>/mettle/clear/", views.clear_mettle, name="clear_mettle"),
]
