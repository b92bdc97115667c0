from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MAY = [
    ("servicing.HandOff", "view_handoff", "Can view hand-off", ["Support", "Compliance"]),
    ("servicing.HandOff", "answer_handoff", "Can go on duty and answer customers", ["Support"]),
    ("integrations.ServiceRequest", "view_servicerequest", "Can view service request", ["Support", "Compliance"]),
    ("integrations.ServiceRequest", "change_servicerequest", "Can change service request", ["Support"]),
]


def grant(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for label, codename, name, groups in MAY:
        of = apps.get_model("contenttypes", "ContentType").objects.get_for_model(apps.get_model(label))
        permissions = apps.get_model("auth", "Permission").objects
        permission, _ = permissions.get_or_create(content_type=of, codename=codename, defaults={"name": name})
        permission.group_set.add(*apps.get_model("auth", "Group").objects.filter(name__in=groups))


class Migration(migrations.Migration):
    dependencies = [("servicing", "0003_support"), ("integrations", "0004_support")]

    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]
