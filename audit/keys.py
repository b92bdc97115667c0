"""This installation's keys."""

from django.conf import settings

from audit.signing import public_key


def own_public_key() -> str:
    return public_key(settings.KESTREL_SIGNING_KEY)


def trusted_keys() -> list[str]:
    return [own_public_key(), *settings.KESTREL_RETIRED_PUBLIC_KEYS]
