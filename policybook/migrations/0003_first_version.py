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


class Migration(migrations.Migration):
    dependencies = [("policybook", "0002_append_only")]

    operations = [migrations.RunPython(publish_first_version, migrations.RunPython.noop)]
