from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

COMPLIANCE, SUPPORT, OPERATIONS = "Compliance", "Support", "Operations"

MAY = [
    ("view", "servicing.Conversation", [COMPLIANCE, SUPPORT]),
    ("view", "servicing.Turn", [COMPLIANCE]),
    ("view", "servicing.PaymentAttempt", [COMPLIANCE]),
    ("view", "servicing.HandOff", [COMPLIANCE, SUPPORT]),
    ("answer", "servicing.HandOff", [SUPPORT]),
    ("view", "servicing.PartnerKey", [COMPLIANCE, OPERATIONS]),
    ("view", "actions.PendingAction", [COMPLIANCE, SUPPORT, OPERATIONS]),
    ("view", "integrations.ServiceRequest", [COMPLIANCE, SUPPORT]),
    ("change", "integrations.ServiceRequest", [SUPPORT]),
    ("view", "audit.Event", [COMPLIANCE]),
    ("view", "policybook.PolicyVersion", [COMPLIANCE]),
]


def grant(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # Django makes permissions only after the last migration, which is too late for the groups.
    for verb, label, groups in MAY:
        model = apps.get_model(label)
        codename = f"{verb}_{model._meta.model_name}"
        permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
            content_type=apps.get_model("contenttypes", "ContentType").objects.get_for_model(model),
            codename=codename,
            defaults={"name": dict(model._meta.permissions).get(codename, f"Can {verb} {model._meta.verbose_name}")},
        )
        for name in groups:
            apps.get_model("auth", "Group").objects.get_or_create(name=name)[0].permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("servicing", "0002_payment_evidence"),
        ("actions", "0001_initial"),
        ("audit", "0001_initial"),
        ("integrations", "0001_initial"),
        ("policybook", "0003_first_version"),
    ]

    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
