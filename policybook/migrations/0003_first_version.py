from datetime import date

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

FIRST_VERSION = {
    "lock_in_emis": 6,
    "prepayment_min_rupees": 10_000,
    "prepayment_max_pct": "25",
    "prepayments_per_year": 2,
    "prepayment_limits_cover": ["fixed", "floating"],
    "prepayment_default": "keep_emi",
    "prepayment_charge_pct": "2",
    "foreclosure_slabs": [{"up_to_emis": 23, "charge_pct": "4"}, {"up_to_emis": 35, "charge_pct": "2"}],
    "gst_pct": "18",
    "cooling_off_days": 3,
    "reset_default": "change_emi",
    "bounce_charge_rupees": 500,
    "bounce_charge_gst": True,
    "penal_charge_rupees": 300,
    "penal_charge_gst": False,
    "technical_bounce_reversed": True,
    "payment_dispute_days": 90,
    "payment_dispute_working_days": 7,
    "card_dispute_days": 60,
    "card_dispute_resolution_days": 30,
    "card_provisional_credit_rupees": 10_000,
    "card_duplicate_minutes": 10,
    "card_duplicate_min_rupees": 500,
    "card_replacement_rupees": 200,
    "card_replacement_free_after_fraud": True,
    "card_replacement_days": 7,
    "card_monthly_interest_pct": "3.5",
    "card_days_to_pay": 20,
    "card_minimum_due_pct": "5",
    "card_minimum_due_rupees": 200,
    "request_working_days": 3,
    "ombudsman_after_days": 30,
}
PERMISSIONS = {
    "view_policyversion": "Can view policy version",
    "draft_policy": "Can draft a policy change",
    "approve_policy": "Can approve a policy change",
}
GROUPS = {
    "Policy authors": ["view_policyversion", "draft_policy"],
    "Policy approvers": ["view_policyversion", "approve_policy"],
}


def publish_first_version(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # In force from the earliest date there is, because an imported loan's history can start on any day.
    apps.get_model("policybook", "PolicyVersion").objects.get_or_create(
        number=1,
        defaults={
            "effective_on": date.min,
            "parameters": FIRST_VERSION,
            "published_at": timezone.now(),
            "note": "The default policy.",
        },
    )


def create_groups(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    # Django makes permissions only after the last migration, which is too late for the groups.
    content_types = apps.get_model("contenttypes", "ContentType").objects
    content_type, _ = content_types.get_or_create(app_label="policybook", model="policyversion")
    for name, codenames in GROUPS.items():
        group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=name)
        for codename in codenames:
            permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
                content_type=content_type, codename=codename, defaults={"name": PERMISSIONS[codename]}
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("policybook", "0002_append_only"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.RunPython(publish_first_version, migrations.RunPython.noop),
        migrations.RunPython(create_groups, migrations.RunPython.noop),
    ]
