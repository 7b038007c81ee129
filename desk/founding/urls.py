from django.urls import path

from desk.demo.views import enter_demo
from desk.founding.views import new_chronicle

# The ways in that lie outside any chronicle.
urlpatterns = [
    path("new/", new_chronicle, name="new_chronicle"),
    path("demo/", enter_demo, name="enter_demo"),
]
