from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import IntegrityError
from django.utils import timezone

from integrations.simulated.demo import load_demo
from policybook.clock import business_date


class Command(BaseCommand):
    help = "Loads the fictional demo customers and the demo staff. Safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            added = load_demo(business_date(timezone.now()))
        except IntegrityError as error:
            raise CommandError(
                f"An account already has an id that the demo uses, so nothing was loaded: {error}"
            ) from None
        self.stdout.write(f"Loaded {', '.join(added)}." if added else "The demo customers are already loaded.")
