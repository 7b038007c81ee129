from django.urls import path

from chronicle.announcements import views as announcements
from chronicle.outbox import mail_views, views

urlpatterns = [
    path("announcements/", announcements.board, name="announcements"),
    path("announcements/<int:pk>/withdraw/", announcements.withdraw, name="withdraw_announcement"),
    path("inbox/mail/", mail_views.choose, name="notice_mail"),
    path("outbox/", views.outbox, name="outbox"),
    path("outbox/do/", views.button, name="outbox_button"),
]
at_the_root = [path("mail/stop/<str:token>/", mail_views.stop, name="stop_mail")]
