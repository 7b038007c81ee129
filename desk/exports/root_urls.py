from django.urls import path

from desk.leaving import views

urlpatterns = [path("accounts/delete/", views.delete_account, name="delete_account")]
