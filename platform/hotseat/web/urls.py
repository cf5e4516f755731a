from django.urls import path
from django.views.i18n import set_language

from hotseat.web.catalogue import catalogue

urlpatterns = [
    path("language", set_language, name="set_language"),
    path("words/<slug:language>.<slug:digest>.js", catalogue, name="catalogue"),
]
