from django.urls import path

from sheets.items import buying_views, card_views, catalogue_views
from sheets.roster.views import about_town

urlpatterns = [
    path("equipment/", catalogue_views.equipment, name="equipment"),
    path("equipment/stock/", catalogue_views.stock, name="stock_catalogue"),
    path("equipment/new/", catalogue_views.ware, name="new_ware"),
    path("equipment/<int:pk>/", catalogue_views.ware, name="ware"),
    path("equipment/<int:pk>/listing/", catalogue_views.listing, name="ware_listing"),
    path("equipment/box/", card_views.box, name="item_box"),
    path("equipment/requests/<int:pk>/", buying_views.requisition, name="requisition"),
    path("equipment/requests/<int:pk>/withdraw/", buying_views.withdraw, name="drop_requisition"),
    path("characters/about-town/", about_town, name="about_town"),
    path("characters/<int:pk>/items/", card_views.items, name="items"),
    path("characters/<int:pk>/items/buy/<int:ware>/", buying_views.buy, name="buy_item"),
    path("characters/<int:pk>/items/issue/", card_views.issue, name="issue_item"),
    path("items/<int:pk>/offer/", card_views.offer, name="offer_item"),
    path("items/<int:pk>/use-up/", card_views.use_up, name="use_up_item"),
    path("items/<int:pk>/take/", card_views.take, name="take_item"),
    path("items/<int:pk>/hand-on/", card_views.hand_on, name="hand_on_item"),
    path("items/<int:pk>/note/", card_views.secret, name="item_note"),
    path("items/offers/<int:pk>/", card_views.reply, name="item_offer"),
]
