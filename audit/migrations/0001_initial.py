from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("chain", models.CharField(max_length=200)),
                ("sequence", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=100)),
                ("at", models.DateTimeField()),
                ("actor", models.CharField(max_length=200)),
                ("conversation_id", models.UUIDField(blank=True, null=True)),
                ("turn_id", models.UUIDField(blank=True, null=True)),
                ("action_id", models.UUIDField(blank=True, null=True)),
                ("data", models.JSONField()),
                ("previous_hash", models.CharField(max_length=64)),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": ("view",),
                "indexes": [
                    models.Index(
                        condition=models.Q(("conversation_id__isnull", False)),
                        fields=["conversation_id", "at"],
                        name="audit_event_by_conversation",
                    ),
                    models.Index(
                        condition=models.Q(("turn_id__isnull", False)),
                        fields=["turn_id", "at"],
                        name="audit_event_by_turn",
                    ),
                    models.Index(
                        condition=models.Q(("action_id__isnull", False)),
                        fields=["action_id", "at"],
                        name="audit_event_by_action",
                    ),
                    models.Index(fields=["chain", "at"], name="audit_event_by_chain"),
                    models.Index(fields=["kind", "at"], name="audit_event_by_kind"),
                    models.Index(fields=["at"], name="audit_event_by_time"),
                ],
                "constraints": [models.UniqueConstraint(fields=("chain", "sequence"), name="audit_event_one_per_link")],
            },
        ),
    ]
