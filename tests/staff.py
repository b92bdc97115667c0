"""The one way that tests sign staff in: `force_login`, made to pass the second factor as well as the password."""

from django.test import Client
from django_otp import DEVICE_ID_SESSION_KEY

from servicing.models import Authenticator

with_password_alone = Client.force_login


def with_both_factors(client, user, backend=None):
    with_password_alone(client, user, backend)
    session = client.session
    session[DEVICE_ID_SESSION_KEY] = Authenticator.objects.get_or_create(user=user)[0].persistent_id
    session.save()
