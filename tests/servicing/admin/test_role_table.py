from django.contrib.auth.models import Group, Permission

from servicing.admin.roles import MAY, ROLES, SUPPORT, apply_roles


def held_by(name):
    permissions = Permission.objects.filter(group__name=name).values_list("content_type__app_label", "codename")
    return {".".join(permission) for permission in permissions}


def test_every_row_names_a_real_permission_and_migrating_grants_it(db):
    granted = {(permission, role) for role in ROLES for permission in held_by(role)}
    assert granted == {(permission, role) for permission, roles in MAY.items() for role in roles}


def test_applying_the_table_grants_and_revokes_for_our_roles_alone(db):
    before, extra = held_by(SUPPORT), Permission.objects.get(codename="view_turn")
    Group.objects.get(name=SUPPORT).permissions.set([extra])
    Group.objects.create(name="Auditors").permissions.set([extra])

    apply_roles()

    assert held_by(SUPPORT) == before
    assert held_by("Auditors") == {"servicing.view_turn"}
