from importlib import import_module

from django.apps import AppConfig
from django.core.checks import Tags, register

from hotseat.ops import checks


class OpsConfig(AppConfig):
    name = "hotseat.ops"

    def ready(self) -> None:
        import_module("hotseat.ops.receivers")
        register(checks.check_addresses, Tags.security)
        register(checks.check_deployment, Tags.security, deploy=True)
