from django.urls import path

from hotseat.events import views

urlpatterns = [
    path("e/<str:code>", views.tables, name="event"),
    path("e/<str:code>/", views.tables),
    path("e/<str:code>/carry", views.carry),
    path("e/<str:code>/now", views.tables_now, name="event_now"),
    path("e/<str:code>/tv", views.event_tv),
    path("e/<str:code>/tv/now", views.event_tv_now, name="event_tv_now"),
    path("e/<str:code>/<int:table_id>", views.tables),
    path("e/<str:code>/<int:table_id>/tv", views.table_tv),
]
