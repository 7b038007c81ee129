from django.urls import include, path

from desk.api.serving import patterns

urlpatterns = [path("api/v1/", include((patterns(), "api")))]
