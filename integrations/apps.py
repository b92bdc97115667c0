from typing import Any

from django.apps import AppConfig
from django.apps.registry import Apps
from django.db.models.signals import post_migrate

OPERATIONS_MAY = {
    "faultswitch": ["view", "change"],
    "benchmarkchange": ["view", "add", "delete"],
    "loanbook": ["import"],
}


class IntegrationsConfig(AppConfig):
    name = "integrations"
    verbose_name = "Systems of record"

    def ready(self) -> None:
        post_migrate.connect(equip_operations, sender=self)


def equip_operations(apps: Apps | None = None, **details: Any) -> None:
    """Makes the fault switch and the Operations group's permissions, which exist only after the last migration."""
    if apps is None or not {"auth", "integrations"} <= {config.label for config in apps.get_app_configs()}:
        return  # a flush, or a migration that stopped short of these tables
    _, first_time = apps.get_model("integrations", "FaultSwitch").objects.get_or_create()
    if first_time:
        codenames = [f"{verb}_{model}" for model, verbs in OPERATIONS_MAY.items() for verb in verbs]
        permissions = apps.get_model("auth", "Permission").objects.filter(
            content_type__app_label="integrations", codename__in=codenames
        )
        apps.get_model("auth", "Group").objects.get_or_create(name="Operations")[0].permissions.add(*permissions)
