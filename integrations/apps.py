from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate


class IntegrationsConfig(AppConfig):
    name = "integrations"
    verbose_name = "Systems of record"

    def ready(self) -> None:
        post_migrate.connect(make_fault_switch, sender=self)


def make_fault_switch(apps: Apps | None = None, **details: Any) -> None:
    if apps is None or "integrations" not in {config.label for config in apps.get_app_configs()}:
        return  # a flush, or a migration that stopped short of these tables
    apps.get_model("integrations", "FaultSwitch").objects.get_or_create()
