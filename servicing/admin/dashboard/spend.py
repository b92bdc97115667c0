"""What the language models cost: the tokens that they reported, at the prices in `KESTREL_MODEL_PRICES`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest

from servicing.admin.dashboard.behaviour import way_to
from servicing.admin.dashboard.period import Period
from servicing.models import ModelUse, Turn
from servicing.oversight import TOKENS

TOKENS_PRICED = 1_000_000


@dataclass(frozen=True)
class Spend:
    model: str
    requests: int
    # In the order of `TOKENS`.
    tokens: Sequence[int]
    url: str

    @property
    def dollars(self) -> Decimal | None:
        prices = settings.KESTREL_MODEL_PRICES.get(self.model)
        if prices is None:
            return None
        return Decimal(sum(count * price for count, price in zip(self.tokens, prices, strict=True))) / TOKENS_PRICED


def model_spend(request: HttpRequest, period: Period) -> dict[str, Any]:
    uses = ModelUse.objects.filter(**period.whole.on("at")).values_list("model").order_by("model")
    within = period.whole.on("started_at")
    models = [
        Spend(model, requests, tokens, way_to(request, Turn, **within, model_uses__model=model))
        for model, requests, *tokens in uses.annotate(*(Sum(name) for name in ("requests", *TOKENS)))
    ]
    priced = [each.dollars for each in models if each.dollars is not None]
    dearest = max(priced, default=0) or 1
    return {
        "models": [(each, round(100 * (each.dollars or 0) / dearest)) for each in models],
        "dollars": sum(priced) if priced else None,
        "unpriced": [each.model for each in models if each.dollars is None],
    }
