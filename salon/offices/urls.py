from django.urls import path

from salon.offices import power_views, term_views, views

urlpatterns = [
    path("salon/status/", views.court, name="court"),
    path("salon/status/office/", views.office, name="office"),
    path("salon/status/office/appoint/", term_views.appoint, name="appoint"),
    path("salon/status/terms/<int:pk>/end/", term_views.end_term, name="end_term"),
    path("salon/status/terms/<int:pk>/dismiss/", term_views.dismiss, name="dismiss_officer"),
    path("salon/status/terms/<int:pk>/last-night/", term_views.last_night, name="last_night"),
    path("salon/status/terms/<int:pk>/absence/", term_views.absence, name="term_absence"),
    path("salon/status/powers/", power_views.use_power, name="use_power"),
    path("salon/status/powers/<int:pk>/overrule/", power_views.overrule, name="overrule"),
]
