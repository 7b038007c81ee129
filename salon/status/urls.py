from django.urls import path

from salon.status import ruling_views, use_views, views

urlpatterns = [
    path("status/of/<int:pk>/", views.standing, name="standing"),
    path("status/of/<int:pk>/spend/", use_views.spend, name="spend_status"),
    path("status/of/<int:pk>/use/<slug:verb>/", use_views.use, name="use_status"),
    path("status/of/<int:pk>/rule/<slug:verb>/", ruling_views.rule, name="rule_status"),
    path("status/loans/<int:pk>/recall/", use_views.recall, name="recall_status"),
    path("status/pledges/<int:pk>/withdraw/", use_views.unpledge, name="unpledge_status"),
    path("status/requests/<int:pk>/", views.petition, name="petition"),
    path("status/sessions/", views.sessions, name="sessions"),
]
