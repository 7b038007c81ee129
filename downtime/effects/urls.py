from django.urls import path

from downtime.effects import views

urlpatterns = [
    path("actions/<int:pk>/effects/", views.effects, name="effects"),
    path("actions/<int:pk>/effects/remove/", views.remove, name="remove_effect"),
    path("actions/<int:pk>/effects/new/money/", views.attach_money, name="attach_money"),
    path("actions/<int:pk>/effects/new/<slug:sort>/", views.attach, name="attach_effect"),
    path("effects/<int:pk>/override/", views.overrule, name="override_effect"),
    path("periods/<int:pk>/take-back/", views.take_back, name="take_back_release"),
]
