from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def grant(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    of = apps.get_model("contenttypes", "ContentType").objects.get_for_model(apps.get_model("servicing.PartnerKey"))
    permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
        content_type=of, codename="view_partnerkey", defaults={"name": "Can view partner key"}
    )
    permission.group_set.add(*apps.get_model("auth", "Group").objects.filter(name__in=["Compliance", "Operations"]))


class Migration(migrations.Migration):
    dependencies = [("servicing", "0007_partners_and_visitors")]

    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
