from typing import Any

from django.core.management.base import BaseCommand

from audit.keys import own_public_key


class Command(BaseCommand):
    help = "Prints the public key with which anyone can check this installation's checkpoints and case files."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(own_public_key())
