from django.urls import path

from decks.moderation import views

urlpatterns = [
    path("suggest", views.suggest, name="suggest"),
    path("suggest/<slug:slug>", views.suggest, name="suggest"),
]
