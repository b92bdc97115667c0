"""Who a command acts for."""

from django.contrib.auth.models import User
from django.core.management.base import CommandError


def holder_of(permission: str, username: str) -> str:
    """The name for the audit log, if it is that of somebody who may do the same in the admin."""
    user = User.objects.filter(username=username, is_staff=True).first() if username.isprintable() else None
    if user is None or not user.has_perm(permission):
        raise CommandError(f"--by must name an active member of staff who has the permission {permission}.")
    return username
