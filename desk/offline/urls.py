from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
at_the_root: list[URLPattern] = []
