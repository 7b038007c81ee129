from django.urls import path

from desk.paper import views

urlpatterns = [
    path("paper/", views.paper, name="paper"),
    path("paper/<int:pk>/", views.job, name="print_job"),
    path("paper/<int:pk>/pdf/", views.download, name="print_file"),
    # Printed on paper, so this address can never change.
    path("paper/check/<str:code>/", views.check, name="check_paper"),
]
