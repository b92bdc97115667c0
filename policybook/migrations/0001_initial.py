import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PolicyVersion",
            fields=[
                ("number", models.PositiveIntegerField(primary_key=True, serialize=False)),
                ("effective_on", models.DateField()),
                ("parameters", models.JSONField()),
                ("published_at", models.DateTimeField()),
                ("note", models.CharField(blank=True, max_length=500)),
                (
                    "approver",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "permissions": [
                    ("draft_policy", "Can draft a policy change"),
                    ("approve_policy", "Can approve a policy change"),
                ],
                "default_permissions": ("view",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("approver__isnull", True), ("author__isnull", True), ("number", 1)),
                            models.Q(
                                ("approver__isnull", False),
                                ("author__isnull", False),
                                models.Q(("author", models.F("approver")), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="policy_version_needs_two_people",
                    )
                ],
            },
        ),
    ]
