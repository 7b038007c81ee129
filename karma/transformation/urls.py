from django.urls import path

from karma.transformation import reward_views, views

ROOT = "transformations/"

urlpatterns = [
    path(ROOT, reward_views.transformations, name="transformations"),
    path(f"{ROOT}reward/", reward_views.reward, name="story_reward"),
    path(f"{ROOT}of/<int:pk>/", views.transform, name="transform"),
    path(f"{ROOT}<int:pk>/", views.transformation, name="transformation"),
    path(f"{ROOT}<int:pk>/choose/", views.choose, name="choose_disciplines"),
    path(f"{ROOT}<int:pk>/plan/", views.replan, name="replan_transformation"),
    path(f"{ROOT}<int:pk>/abandon/", views.abandon, name="abandon_transformation"),
]
