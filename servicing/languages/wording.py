"""What a reply says about its own language."""

from django.utils.translation import gettext as _

from servicing.languages.active import active_language
from servicing.languages.choice import Language


def switched() -> str:
    # Each catalogue names its own language here.
    return _("All right, I'll reply in English.")


def before_a_clause() -> list[str]:
    return [] if active_language() is Language.ENGLISH else [_("The policy's official wording is in English.")]
