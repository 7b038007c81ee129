from django.urls import path

from salon.offices import power_views, term_views, views

urlpatterns = [
    path("status/", views.court, name="court"),
    path("status/office/", views.office, name="office"),
    path("status/office/appoint/", term_views.appoint, name="appoint"),
    path("status/terms/<int:pk>/end/", term_views.end_term, name="end_term"),
    path("status/terms/<int:pk>/dismiss/", term_views.dismiss, name="dismiss_officer"),
    path("status/terms/<int:pk>/last-night/", term_views.last_night, name="last_night"),
    path("status/terms/<int:pk>/absence/", term_views.absence, name="term_absence"),
    path("status/powers/", power_views.use_power, name="use_power"),
    path("status/powers/<int:pk>/overrule/", power_views.overrule, name="overrule"),
]
