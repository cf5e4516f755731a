from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "hotseat.web"
    verbose_name = "Site"
