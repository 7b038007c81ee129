from django.urls import URLPattern, path

from sheets.creation import dealing_views, step_views, views

urlpatterns: list[URLPattern] = [
    path("characters/new/quick/", dealing_views.quick, name="quick_character"),
    path("characters/drafts/", views.drafts, name="drafts"),
    path("characters/drafts/begin/", views.begin, name="begin_draft"),
    path("characters/drafts/<int:pk>/", views.draft, name="draft"),
    path("characters/drafts/<int:pk>/submit/", views.hand_in, name="submit_draft"),
    path("characters/drafts/<int:pk>/withdraw/", views.withdraw, name="withdraw_draft"),
    path("characters/drafts/<int:pk>/discard/", views.discard, name="discard_draft"),
    path("characters/drafts/<int:pk>/approve/", views.approve, name="approve_draft"),
    path("characters/drafts/<int:pk>/return/", views.send_back, name="return_draft"),
    path("characters/drafts/<int:pk>/steps/<str:key>/", step_views.step, name="draft_step"),
]
