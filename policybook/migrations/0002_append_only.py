from django.db import migrations

from audit.triggers import append_only


class Migration(migrations.Migration):
    dependencies = [("policybook", "0001_initial")]

    operations = [append_only("policybook_policyversion", unique_keys=[["number"]])]
