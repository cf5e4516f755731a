from django.contrib import admin
from django.urls import include, path

from hotseat.api.root import api

handler500 = "hotseat.web.errors.server_error"

urlpatterns = [
    path("", include("hotseat.accounts.urls")),
    path("", include("hotseat.events.urls")),
    path("", include("hotseat.web.urls")),
    path("", include("decks.moderation.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
