from django.urls import path

from salon.boons import boon_views, list_views

urlpatterns = [
    path("boons/", list_views.boons, name="boons"),
    path("boons/mine/", list_views.mine, name="my_boons"),
    path("boons/web/", list_views.who_owes_whom, name="boon_web"),
    path("boons/new/", boon_views.record, name="record_boon"),
    path("boons/<int:pk>/", boon_views.boon, name="boon"),
    path("boons/<int:pk>/rule/", boon_views.rule, name="rule_on_boon"),
    path("boons/<int:pk>/amend/", boon_views.amend, name="amend_boon"),
    path("boons/<int:pk>/<slug:word>/", boon_views.move, name="boon_move"),
]
