from django.urls import path
from django.views.i18n import set_language

from hotseat.web import about, views
from hotseat.web.catalogue import catalogue

urlpatterns = [
    path("", views.home, name="home"),
    path("join", views.join, name="join"),
    path("r/<str:typed>", views.room, name="room"),
    path("r/<str:typed>/", views.room),
    path("r/<str:typed>/return", views.room, {"mode": "return"}),
    path("r/<str:typed>/carry", views.room, {"mode": "carry"}),
    path("tv/<str:typed>", views.room, {"mode": "tv"}, name="tv"),
    path("rules/<slug:game>", views.rules, name="rules"),
    path("about/<slug:name>", about.page, name="about"),
    path("learn/<slug:game>", views.guide, name="guide"),
    path("qr", views.qr_code, name="qr_code"),
    path("check", views.check, name="check"),
    path("check/cookie", views.check_cookie),
    path("language", set_language, name="set_language"),
    path("words/<slug:language>.<slug:digest>.js", catalogue, name="catalogue"),
]
