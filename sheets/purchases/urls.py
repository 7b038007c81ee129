from django.urls import path

from sheets.experience import views as experience
from sheets.purchases import answering, staff, views

urlpatterns = [
    path("characters/<int:pk>/xp/", views.xp, name="xp"),
    path("characters/<int:pk>/xp/new/", views.browse, name="browse_traits"),
    path("characters/<int:pk>/xp/trait/", views.trait, name="trait"),
    path("characters/<int:pk>/xp/earn/", staff.earn, name="earn_dot"),
    path("characters/<int:pk>/xp/warn/", staff.reprove, name="reprove"),
    path("characters/<int:pk>/xp/requests/<int:number>/", answering.purchase, name="purchase"),
    path("characters/<int:pk>/xp/claims/new/", experience.claim, name="new_xp_claim"),
    path("characters/<int:pk>/xp/claims/<int:number>/", answering.claim, name="xp_claim"),
    path("lessons/<int:number>/", answering.lesson, name="lesson"),
]
