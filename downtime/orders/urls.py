from django.urls import URLPattern, path

from downtime.orders import views

urlpatterns: list[URLPattern] = [
    path("orders/", views.standing_orders, name="standing_orders"),
    path("pressure/", views.pressure, name="hunting_pressure"),
]
