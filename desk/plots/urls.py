from django.urls import path

from desk.plots import diary_views, secret_views, shutting_views, viewing, views

urlpatterns = [
    path("plots/", views.index, name="plots"),
    path("plots/new/", views.write, name="new_plot"),
    path("plots/suggest/<slug:sort>/", views.suggest, name="plot_suggest"),
    path("plots/<int:pk>/", views.thread, name="plot"),
    path("plots/<int:pk>/edit/", views.write, name="edit_plot"),
    path("plots/secrets/new/", secret_views.write, name="new_plot_secret"),
    path("plots/secrets/<int:pk>/", secret_views.one, name="plot_secret"),
    path("plots/secrets/<int:pk>/edit/", secret_views.write, name="edit_plot_secret"),
    path("characters/<int:pk>/secrets/", diary_views.tab, name="her_secrets"),
    path("diary/", diary_views.index, name="diary"),
    path("diary/<int:pk>/", diary_views.one, name="diary_entry"),
    path("shut-out/", shutting_views.index, name="shut_out"),
    path("view/", viewing.switch, name="players_view"),
]
