"""The one way that tests sign staff in: `force_login`, made to pass the second factor as well as the password."""

from base64 import b32decode

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.test import Client
from django_otp import DEVICE_ID_SESSION_KEY

from servicing.models import Authenticator

with_password_alone = Client.force_login


def with_both_factors(client, user, backend=None):
    with_password_alone(client, user, backend)
    session = client.session
    session[DEVICE_ID_SESSION_KEY] = Authenticator.objects.get_or_create(user=user)[0].persistent_id
    session.save()


def app_code(typed_key, at):
    """What an authenticator app shows, by another library's arithmetic than the product's."""
    key = b32decode(typed_key.replace(" ", ""))
    return TOTP(key, 6, SHA1(), 30).generate(at.timestamp()).decode()
