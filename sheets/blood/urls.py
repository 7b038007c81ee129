from django.urls import path

from sheets.blood import tie_views, views

TAB = "characters/<int:pk>/blood/"

urlpatterns = [
    path(TAB, views.blood, name="blood"),
    path(f"{TAB}use/", views.use, name="use_blood"),
    path(f"{TAB}heal/", views.heal_acting, name="heal_acting"),
    path(f"{TAB}drink/", views.feed, name="feed"),
    path(f"{TAB}damage/", views.damage, name="take_damage"),
    path(f"{TAB}spare/", views.spare, name="spare"),
    path(f"{TAB}carried/<int:carried>/", views.carried, name="carried"),
    path(f"{TAB}give/", tie_views.give, name="give_blood"),
    path(f"{TAB}bonds/new/", tie_views.bond, name="new_bond"),
    path(f"{TAB}bonds/<int:bond>/", tie_views.bond, name="bond"),
    path(f"{TAB}ghouls/new/", tie_views.ghoul, name="new_ghoul"),
    path(f"{TAB}ghouls/<int:ghoul>/", tie_views.ghoul, name="ghoul"),
    path(f"{TAB}ghouls/<int:ghoul>/release/", tie_views.release, name="release_ghoul"),
    path("blood/offers/<int:offer>/", tie_views.offer, name="blood_offer"),
]
