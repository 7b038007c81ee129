from django.urls import URLPattern, URLResolver, include, path

from downtime.holdings import views as holdings
from downtime.night import views as night
from downtime.rounds import views as rounds
from downtime.town import views as town

urlpatterns: list[URLPattern | URLResolver] = [
    path("downtime/", include("downtime.periods.urls")),
    path("hunt/", include("downtime.hunting.urls")),
    path("hunt/", include("downtime.orders.urls")),
    path("ground/", include("downtime.ground.urls")),
    path("rounds/", include("downtime.theft.urls")),
    path("rounds/nights-out/", include("downtime.rounds.urls")),
    path("downtime/", include("downtime.filed.urls")),
    path("downtime/", include("downtime.queue.urls")),
    path("downtime/", include("downtime.effects.urls")),
    path("town/", include("downtime.editor.urls")),
    path("rounds/", town.overview, name="rounds"),
    path("rounds/penance/", town.start_from_penance, name="start_town"),
    path("rounds/sites/<int:pk>/", rounds.card, name="site"),
    path("rounds/sites/<int:pk>/claim/", holdings.claim, name="claim"),
    path("rounds/sites/<int:pk>/give-up/", holdings.give_up, name="give_up"),
    path("rounds/sites/<int:pk>/amend/", holdings.amend, name="amend"),
    path("rounds/fiefs/<int:pk>/", holdings.fief, name="fief"),
    path("nights/", night.index, name="nights"),
    path("nights/turn/", night.turn, name="turn"),
    path("nights/orders/<int:pk>/", night.order, name="turn_order"),
    path("nights/pause/", night.pause, name="pause"),
    path("nights/hold/", night.hold, name="hold"),
    path("nights/holds/<int:pk>/close/", night.close_hold, name="close_hold"),
    path("nights/<int:pk>/", night.cards, name="night"),
]
