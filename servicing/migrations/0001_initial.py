import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Duty",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Partner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.SlugField(max_length=40, unique=True)),
                ("calls_a_minute", models.PositiveIntegerField()),
                ("minute", models.DateTimeField(null=True)),
                ("calls_that_minute", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="SignInCode",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("customer_id", models.CharField(blank=True, db_index=True, max_length=64)),
                ("code_hash", models.CharField(max_length=64)),
                ("identifier_hash", models.CharField(db_index=True, max_length=64)),
                ("address_hash", models.CharField(db_index=True, max_length=64)),
                ("issued_at", models.DateTimeField(db_index=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("customer_id", models.CharField(max_length=64, verbose_name="customer")),
                (
                    "channel",
                    models.CharField(
                        choices=[
                            ("portal", "Portal"),
                            ("api", "API"),
                            ("terminal", "Terminal"),
                            ("public", "Public calculator"),
                        ],
                        max_length=16,
                    ),
                ),
                ("started_at", models.DateTimeField()),
                (
                    "language_asked",
                    models.CharField(blank=True, choices=[("en", "English"), ("hi", "Hindi")], max_length=8),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["customer_id", "-started_at"], name="servicing_c_custome_b3a231_idx"),
                    models.Index(fields=["-started_at"], name="servicing_c_started_42eaa8_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="HandOff",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("customer_id", models.CharField(max_length=64, verbose_name="customer")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("safety", "May be in danger"),
                            ("bereavement", "Bereavement"),
                            ("hardship", "Hardship"),
                            ("misunderstood", "Not understood"),
                            ("asked", "Asked for a person"),
                        ],
                        max_length=16,
                    ),
                ),
                ("summary", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("taken", "Taken"),
                            ("handed_back", "Handed Back"),
                            ("withdrawn", "Withdrawn"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                ("opened_at", models.DateTimeField()),
                ("unanswered_since", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("ticket_opened_on", models.DateField(null=True)),
                ("ticket_due_on", models.DateField(null=True)),
                ("ticket_reference", models.CharField(blank=True, max_length=64)),
                ("ticket_sweep_at", models.DateTimeField(null=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hand_offs",
                        to="servicing.conversation",
                    ),
                ),
                (
                    "taken_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "hand-off",
                "permissions": [("answer_handoff", "Can go on duty and answer customers")],
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="IssuedDocument",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("customer_id", models.CharField(max_length=64)),
                ("reference", models.CharField(max_length=16)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("statement", "Statement of account"),
                            ("schedule", "Repayment schedule"),
                            ("interest_certificate", "Interest certificate"),
                            ("foreclosure_letter", "Foreclosure letter"),
                            ("key_facts", "Key Facts Statement"),
                            ("no_dues_certificate", "No-dues certificate"),
                        ],
                        max_length=32,
                    ),
                ),
                ("loan_id", models.CharField(max_length=64)),
                ("financial_year", models.CharField(blank=True, max_length=7)),
                ("business_date", models.DateField()),
                ("policy_version", models.PositiveIntegerField()),
                ("issued_at", models.DateTimeField()),
                ("filename", models.CharField(max_length=160)),
                ("sha256", models.CharField(max_length=64)),
                ("pdf", models.BinaryField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("customer_id", "reference"), name="one_copy_of_a_document")
                ],
            },
        ),
        migrations.CreateModel(
            name="PartnerKey",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False, verbose_name="key id")),
                ("sha256", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "partner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="keys", to="servicing.partner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SupportMessage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("after", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("joined", "Joined"),
                            ("message", "Message"),
                            ("handed_back", "Handed Back"),
                            ("left", "Left"),
                            ("ticket", "Ticket"),
                        ],
                        max_length=16,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=150)),
                ("words", models.TextField(blank=True)),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("sent_at", models.DateTimeField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "hand_off",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="messages", to="servicing.handoff"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("message", models.TextField()),
                ("button", models.JSONField(null=True)),
                ("started_at", models.DateTimeField(db_index=True)),
                ("business_date", models.DateField()),
                ("policy_version", models.PositiveIntegerField()),
                (
                    "language",
                    models.CharField(choices=[("en", "English"), ("hi", "Hindi")], default="en", max_length=8),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("answered", "answered"),
                            ("asked", "asked"),
                            ("declined", "declined"),
                            ("handed_off", "handed off"),
                            ("unavailable", "unavailable"),
                        ],
                        max_length=16,
                    ),
                ),
                ("planner", models.CharField(blank=True, max_length=16)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[("pass", "pass"), ("regenerated", "regenerated"), ("replaced", "replaced")],
                        max_length=16,
                    ),
                ),
                ("duration_ms", models.PositiveIntegerField(default=0)),
                ("sentences", models.JSONField(default=list)),
                ("context", models.JSONField(default=list)),
                ("calls", models.JSONField(default=list)),
                ("citations", models.JSONField(default=list)),
                ("actions", models.JSONField(default=list)),
                ("awaiting", models.JSONField(default=list)),
                ("stopped", models.JSONField(default=list)),
                ("model_requests", models.JSONField(default=list)),
                ("memory", models.JSONField(default=dict)),
                ("inputs", models.JSONField(default=dict)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="turns", to="servicing.conversation"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="handoff",
            index=models.Index(fields=["status", "opened_at"], name="servicing_h_status_a7a0a6_idx"),
        ),
        migrations.AddIndex(
            model_name="handoff",
            index=models.Index(
                condition=models.Q(("ticket_due_on__isnull", False), ("ticket_reference", "")),
                fields=["ticket_sweep_at"],
                name="hand_off_ticket_owed",
            ),
        ),
        migrations.AddConstraint(
            model_name="handoff",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ("waiting", "taken"))),
                fields=("conversation",),
                name="one_open_hand_off_for_each_conversation",
            ),
        ),
        migrations.AddConstraint(
            model_name="handoff",
            constraint=models.CheckConstraint(
                condition=models.Q(("status", "taken"), ("taken_by", None), _negated=True),
                name="hand_off_is_taken_by_somebody",
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("conversation", "number"), name="one_turn_for_each_number"),
        ),
    ]
