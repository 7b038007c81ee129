from django.urls import URLPattern, URLResolver, include, path

from sheets.characters import views as characters
from sheets.coteries import views as coteries
from sheets.experience import views as experience
from sheets.notes import views as notes
from sheets.purse import views as purse
from sheets.roster import views as roster
from sheets.states import views as states
from sheets.vitals import views as vitals

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("sheets.creation.urls")),
    path("", include("sheets.purchases.urls")),
    path("", include("sheets.blood.urls")),
    path("", include("sheets.people.urls")),
    path("", include("sheets.rolls.urls")),
    path("", include("sheets.beast.urls")),
    path("", include("sheets.diablerie.urls")),
    path("", include("sheets.items.urls")),
    path("", include("sheets.endings.urls")),
    path("", include("sheets.queries.urls")),
    path("", include("sheets.spent.urls")),
    path("characters/", roster.roster, name="roster"),
    path("characters/suggest/", roster.suggest, name="suggest"),
    path("characters/suggest/players/", characters.suggest_player, name="suggest_player"),
    path("characters/new/", characters.new, name="new_character"),
    path("characters/award/", experience.award, name="award"),
    path("characters/<int:pk>/edit/", characters.edit, name="edit_character"),
    path("characters/<int:pk>/state/", states.state, name="character_state"),
    path("characters/<int:pk>/tap/", vitals.tap, name="tap"),
    path("characters/<int:pk>/purse/", purse.purse, name="purse"),
    path("characters/<int:pk>/purse/tap/", purse.tap, name="purse_tap"),
    path("characters/<int:pk>/upkeep/new/", purse.upkeep, name="new_upkeep"),
    path("characters/<int:pk>/upkeep/<int:line>/", purse.upkeep, name="upkeep"),
    path("characters/<int:pk>/notes/", notes.notes, name="notes"),
    path("characters/<int:pk>/notes/<int:note>/delete/", notes.delete, name="delete_note"),
    path("coteries/", coteries.index, name="coteries"),
    path("coteries/<int:pk>/", coteries.detail, name="coterie"),
    path("coteries/<int:pk>/members/", coteries.move, name="coterie_members"),
]
