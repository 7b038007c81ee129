from django.urls import path

from downtime.ground import below_views, domain_views, register_views, terms_views

FIEF, SITE, AT_A_SITE = "fiefs/<int:pk>/", "sites/<int:pk>/", {"site": True}

urlpatterns = [
    path("", register_views.the_register, name="ground"),
    path(FIEF, register_views.folio, name="fief_folio"),
    path(f"{FIEF}holder/", register_views.name_holder, name="fief_holder"),
    path(f"{FIEF}rules/", register_views.post_rules, name="fief_rules"),
    path(f"{FIEF}list/", register_views.list_breach, name="fief_breach"),
    path(SITE, register_views.folio, AT_A_SITE, name="site_folio"),
    path(f"{SITE}holder/", register_views.name_holder, AT_A_SITE, name="site_holder"),
    path(f"{SITE}rules/", register_views.post_rules, AT_A_SITE, name="site_rules"),
    path(f"{SITE}list/", register_views.list_breach, AT_A_SITE, name="site_breach"),
    path("list/<int:pk>/strike/", register_views.strike, name="strike_breach"),
    path("trespass/", register_views.trespasses, name="trespasses"),
    path("terms/", terms_views.mine, name="my_ground"),
    path(f"{FIEF}terms/", terms_views.propose, name="propose_terms"),
    path("terms/<int:pk>/", terms_views.show, name="terms"),
    path("terms/<int:pk>/<slug:word>/", terms_views.move, name="terms_move"),
    path("rent/<int:pk>/done/", terms_views.settle, name="rent_done"),
    path("rent/<int:pk>/forgive/", terms_views.settle, {"forgive": True}, name="rent_forgiven"),
    path("domain/", domain_views.her_domain, name="domain"),
    path("domain/<int:pk>/", domain_views.claim, name="domain_claim"),
    path(f"{FIEF}dispute/", domain_views.raise_dispute, name="raise_ground_dispute"),
    path("disputes/<int:pk>/", domain_views.dispute, name="ground_dispute"),
    path("disputes/<int:pk>/answer/", domain_views.answer_dispute, name="answer_ground_dispute"),
    path("disputes/<int:pk>/drop/", domain_views.drop_dispute, name="drop_ground_dispute"),
    path("below/", below_views.warrens, name="below"),
    path("below/new/", below_views.chart, name="new_warren"),
    path("below/<int:pk>/", below_views.warren, name="warren"),
    path("below/<int:pk>/chart/", below_views.chart, name="chart_warren"),
    path("below/favours/<int:pk>/", below_views.returned, name="favour_returned"),
]
