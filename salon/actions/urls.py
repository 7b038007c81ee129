from django.urls import path

from salon.actions import review_views, views

REVIEW = "actions/review/"

urlpatterns = [
    path("actions/", views.actions, name="influence_actions"),
    path("actions/file/<int:period>/<int:pk>/<str:verb>/", views.file, name="file_influence"),
    path("actions/<int:pk>/", views.edit, name="edit_influence"),
    path("actions/<int:pk>/withdraw/", views.withdraw, name="withdraw_influence"),
    path("actions/<int:pk>/ruling/", review_views.rule, name="rule_on_influence"),
    path("actions/reports/<int:pk>/", views.report, name="influence_report"),
    path(f"{REVIEW}<int:pk>/", review_views.review, name="influence_review"),
    path(f"{REVIEW}<int:pk>/seat/", review_views.choose, name="choose_influence"),
    path(f"{REVIEW}<int:period>/<int:pk>/", review_views.preview, name="preview_influence"),
    path(f"{REVIEW}<int:period>/<int:pk>/amend/", review_views.amend, name="amend_influence"),
]
