"""Card statements, autopay, the resolving of disputes and the arrival of replacements."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Sum

from integrations.contracts.cards import CREDITS, TransactionKind
from integrations.gateway import invalidate
from integrations.simulated.models import Card, CardDispute
from integrations.simulated.systems.cards import credit_dispute, issue_statement, post

DAY = timedelta(days=1)
# Any step that shares no factor with 10,000 gives each replacement other last digits.
NEXT_NUMBER = 3_167


def service_cards(today: date) -> None:
    behind = Card.objects.filter(serviced_to__lt=today)
    for card_id in list(behind.values_list("id", flat=True)):
        with transaction.atomic():
            for card in behind.filter(id=card_id).select_for_update():
                while card.serviced_to < today:
                    card.serviced_to += DAY
                    _open_day(card, card.serviced_to)
                card.save(update_fields=["serviced_to"])
                invalidate(card.customer_id)


def _open_day(card: Card, day: date) -> None:
    # A statement is cut once its own day is over, so that it holds all of that day's transactions.
    if (day - DAY).day == card.statement_day:
        issue_statement(card, day - DAY)
    for dispute in CardDispute.objects.filter(charge__card=card, resolved_on=None, due_on__lte=day):
        _uphold(dispute, day)
    if card.blocks.filter(replaced=False, replacement_due_on__lte=day).update(replaced=True):
        card.last_four = f"{(int(card.last_four) + NEXT_NUMBER) % 10_000:04d}"
        card.save(update_fields=["last_four"])
    if card.autopay and (statement := card.statements.filter(due_on=day).first()):
        credits = card.transactions.filter(kind__in=CREDITS, on__gt=statement.on, on__lte=day)
        paid = credits.aggregate(paid=Sum("amount", default=0))["paid"]
        post(card, TransactionKind.PAYMENT, day, "Autopay", max(0, statement.balance - paid))


def _uphold(dispute: CardDispute, day: date) -> None:
    credit_dispute(dispute, day, "Dispute upheld", dispute.charge.amount - dispute.provisional_credit)
    dispute.resolved_on = day
    dispute.save(update_fields=["resolved_on"])
