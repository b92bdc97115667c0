from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CAN_VIEW = {
    "Compliance": [
        "servicing.Conversation",
        "servicing.Turn",
        "actions.PendingAction",
        "audit.Event",
        "policybook.PolicyVersion",
    ],
    "Support": ["servicing.Conversation", "actions.PendingAction"],
    "Operations": ["actions.PendingAction"],
}


def grant(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # Django makes permissions only after the last migration, which is too late for the groups.
    for name, labels in CAN_VIEW.items():
        group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=name)
        for label in labels:
            model = apps.get_model(label)
            permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
                content_type=apps.get_model("contenttypes", "ContentType").objects.get_for_model(model),
                codename=f"view_{model._meta.model_name}",
                defaults={"name": f"Can view {model._meta.verbose_name}"},
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("servicing", "0001_initial"),
        ("actions", "0001_initial"),
        ("audit", "0001_initial"),
        ("policybook", "0003_first_version"),
    ]

    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
