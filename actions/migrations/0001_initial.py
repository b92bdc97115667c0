import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Switch",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("is_off", models.BooleanField(default=False)),
                ("changed_by", models.CharField(max_length=150)),
                ("changed_at", models.DateTimeField()),
                ("reason", models.CharField(max_length=300)),
            ],
            options={
                "verbose_name_plural": "switches",
                "default_permissions": ["view", "change"],
            },
        ),
        migrations.CreateModel(
            name="PendingAction",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("customer_id", models.CharField(max_length=64, verbose_name="customer")),
                ("conversation_id", models.UUIDField(db_index=True)),
                ("kind", models.CharField(max_length=32)),
                ("subject", models.CharField(blank=True, max_length=64, verbose_name="account")),
                ("payload", models.JSONField()),
                ("preview", models.JSONField()),
                ("policy_version", models.PositiveIntegerField()),
                ("business_date", models.DateField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("prepared", "Prepared"),
                            ("confirmed", "Confirmed"),
                            ("committed", "Committed"),
                            ("rejected", "Rejected"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                            ("superseded", "Superseded"),
                        ],
                        default="prepared",
                        max_length=16,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("new_request", "The customer asked for something else"),
                            ("policy_changed", "The policy changed after the preview"),
                            ("day_changed", "The business date changed after the preview"),
                            ("account_changed", "The account changed after the preview"),
                            ("switched_off", "Operations switched this kind of action off"),
                            ("no_such_account", "The system of record has no such account"),
                            ("not_possible", "The system of record cannot apply it"),
                            ("insufficient_funds", "The linked account does not hold enough"),
                            ("over_daily_limit", "It would pass the daily limit"),
                            ("account_not_active", "The linked account is frozen or closed"),
                        ],
                        max_length=32,
                    ),
                ),
                ("reference", models.CharField(blank=True, max_length=64)),
                ("prepared_in", models.UUIDField()),
                ("prepared_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("confirmed_in", models.UUIDField(null=True)),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("needs_code", models.BooleanField(default=False, verbose_name="needs a one-time code")),
                ("code_used_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("sweep_at", models.DateTimeField(null=True)),
                ("flagged_at", models.DateTimeField(null=True)),
                ("noted_at", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "action",
                "indexes": [
                    models.Index(fields=["status", "sweep_at"], name="actions_pen_status_affa1d_idx"),
                    models.Index(fields=["customer_id", "-prepared_at"], name="actions_pen_custome_114534_idx"),
                    models.Index(
                        condition=models.Q(("noted_at", None), ("status", "committed")),
                        fields=["sweep_at"],
                        name="action_note_owed",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "status__in",
                                [
                                    "prepared",
                                    "confirmed",
                                    "committed",
                                    "rejected",
                                    "cancelled",
                                    "expired",
                                    "superseded",
                                ],
                            )
                        ),
                        name="action_has_a_known_status",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("confirmed_at__isnull", False),
                                ("confirmed_in__isnull", False),
                                ("status__in", ("confirmed", "committed", "rejected")),
                            ),
                            models.Q(
                                models.Q(("status__in", ("confirmed", "committed", "rejected")), _negated=True),
                                ("confirmed_at__isnull", True),
                                ("confirmed_in__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="action_moves_only_with_consent",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("code_used_at__isnull", True),
                            ("needs_code", True),
                            ("status__in", ("confirmed", "committed", "rejected")),
                            _negated=True,
                        ),
                        name="action_moves_only_with_its_code",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("confirmed_in", models.F("prepared_in")), _negated=True),
                        name="action_is_confirmed_in_a_later_turn",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("status", "committed"), models.Q(("reference", ""), _negated=True)),
                            models.Q(models.Q(("status", "committed"), _negated=True), ("reference", "")),
                            _connector="OR",
                        ),
                        name="action_has_a_reference_once_committed",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), ("status", "rejected"), _negated=True),
                        name="action_is_rejected_with_a_reason",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "prepared")),
                        fields=("conversation_id", "kind", "subject"),
                        name="one_prepared_action_for_each_request",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="ConfirmationCode",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveSmallIntegerField()),
                ("code_hash", models.CharField(max_length=64)),
                ("issued_at", models.DateTimeField()),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "action",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="codes", to="actions.pendingaction"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("action", "number"), name="one_code_for_each_number")],
            },
        ),
    ]
