from django.urls import path

from salon.status import ruling_views, use_views, views

urlpatterns = [
    path("salon/status/of/<int:pk>/", views.standing, name="standing"),
    path("salon/status/of/<int:pk>/spend/", use_views.spend, name="spend_status"),
    path("salon/status/of/<int:pk>/use/<slug:verb>/", use_views.use, name="use_status"),
    path("salon/status/of/<int:pk>/rule/<slug:verb>/", ruling_views.rule, name="rule_status"),
    path("salon/status/loans/<int:pk>/recall/", use_views.recall, name="recall_status"),
    path("salon/status/pledges/<int:pk>/withdraw/", use_views.unpledge, name="unpledge_status"),
    path("salon/status/requests/<int:pk>/", views.petition, name="petition"),
    path("salon/status/sessions/", views.sessions, name="sessions"),
]
