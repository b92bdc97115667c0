"""How a figure was computed, in a customer's words. A name that is not listed here is shown as it is spelt."""

from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext_lazy as _

from servicing.facts import Source
from servicing.languages.values import written_date

FROM_THE_LOAN = _("Read from your loan's terms and its repayment schedule.")
FROM_PAYMENTS = _("Read from the record of your payments.")
FROM_REQUESTS = _("Read from the record of your requests.")
FROM_A_GOAL = _("The smallest whole-rupee prepayment that reaches your goal, checked against the policy.")
FROM_A_BOUNCE = _("The record of your failed payments, checked against the policy on disputes.")
FROM_A_RESET = _("The rest of your schedule, worked out again for the option at your new rate.")
FROM_THE_RULES = _("Your accounts, checked against the policy and ranked by fixed rules.")
FROM_THE_CARD = _("Read from your card's transactions and statements.")
TOOLS = {
    "profile": _("Read from your customer record and our business calendar."),
    "loan": FROM_THE_LOAN,
    "get_loan_details": FROM_THE_LOAN,
    "recent_payments": FROM_PAYMENTS,
    "get_payment_history": FROM_PAYMENTS,
    "open_requests": FROM_REQUESTS,
    "get_service_requests": FROM_REQUESTS,
    "get_schedule": _("Your repayment schedule, worked out instalment by instalment on the reducing balance."),
    "explain_emi_change": _("Your repayment schedule, compared before and after its latest change."),
    "simulate_prepayment": _("A prepayment checked against the policy, and your schedule with and without it."),
    "prepare_prepayment": _("The prepayment to be booked, checked against the policy and applied to your schedule."),
    "quote_foreclosure": _("The cost of closing your loan, from your schedule and the policy's charges."),
    "prepare_foreclosure": _("The pay-off to be booked, from your schedule and the policy's charges."),
    "compare_closing_dates": _("The cost of closing today, against the EMIs and the pay-off if you wait."),
    "solve_prepayment_goal": FROM_A_GOAL,
    "prepare_goal_prepayment": FROM_A_GOAL,
    "get_overdue_dues": _("The missed instalments in your schedule, with the charges on them."),
    "get_failed_payments": FROM_A_BOUNCE,
    "prepare_bounce_dispute": FROM_A_BOUNCE,
    "get_reset_options": FROM_A_RESET,
    "prepare_reset_choice": FROM_A_RESET,
    "get_document": _("The figures in your document, from your schedule, your payments and the policy."),
    "next_steps": FROM_THE_RULES,
    "get_next_steps": FROM_THE_RULES,
    "prepare_service_request": _("The policy's deadline for a request, counted in working days."),
    "prepare_complaint": _("The policy's deadline for a complaint, counted in working days."),
    "hand_off": _("Your ticket at our service desk, and the policy's deadline for it in working days."),
    "credit_card": FROM_THE_CARD,
    "get_card_details": FROM_THE_CARD,
    "get_card_transactions": FROM_THE_CARD,
    "get_card_statement": FROM_THE_CARD,
    "explain_card_interest": _("The interest as it was billed: each balance, for the days that you carried it."),
    "simulate_minimum_due": _("Your future statements, worked out one by one with only the minimum paid on each."),
    "find_duplicate_charges": _("Your card's purchases, compared by merchant, amount and time."),
    "prepare_card_dispute": _("The charge on your card, checked against the policy on card disputes."),
    "prepare_card_block": _("The policy's fee and delivery time for a replacement, given your reason."),
    "prepare_emi_payment": _("The unpaid instalments in your schedule, their charges, and your linked account."),
    "prepare_card_payment": _("Your card's statement and payments, the policy's interest, and your linked account."),
    "prepare_transfer": _("Your words, matched to your payees and checked against your account and the policy."),
    "get_linked_account": _("Read from your linked bank account."),
    "calculate_loan": _("A loan paid out today, worked out instalment by instalment on the reducing balance."),
    "confirm_action": _("The preview that you were asked to confirm and, once it is done, your account afterwards."),
    "cancel_action": _("The preview that you had already confirmed."),
}
SYSTEMS = {
    "crm": _("Customer records"),
    "loans": _("Loan system"),
    "payments": _("Payments system"),
    "policy": _("Policy book"),
    "service_ops": _("Service desk"),
    "cards": _("Card system"),
}
INPUTS = {
    "amount_text": _("Amount, in your words"),
    "use_maximum": _("Amount"),
    "option": _("Your choice"),
    "described_as": _("In your words"),
    "finish_by_text": _("Date, in your words"),
    "date_text": _("Date, in your words"),
    "emi_under_text": _("EMI, in your words"),
    "emi_text": _("EMI, in your words"),
    "year_text": _("Financial year"),
    "topic": _("Topic"),
}
CHOICES = {
    ("use_maximum", "True"): _("The most that is allowed"),
    ("option", "keep_emi"): _("Keep the EMI"),
    ("option", "keep_tenure"): _("Keep the tenure"),
    ("option", "mix"): _("A mix of both"),
    ("option", "prepay"): _("Prepay"),
    ("cooling_off", "True"): _("Yes"),
    ("latest", "True"): _("Yes"),
    ("reason", "insufficient_funds"): _("Insufficient funds"),
    ("topic", "call_back"): _("A call back"),
    ("topic", "system_down"): _("An unanswered question"),
    ("topic", "loan_figures"): _("Your loan's figures"),
}


@dataclass(frozen=True)
class Working:
    # Its id in the page. The figures of one result share it.
    key: str
    source: Source
    subject: str
    on: date

    @property
    def method(self) -> str:
        return str(TOOLS.get(self.source.tool, spelt(self.source.tool)))

    @property
    def system(self) -> str:
        return str(SYSTEMS.get(self.source.system, spelt(self.source.system)))

    @property
    def inputs(self) -> list[tuple[str, str]]:
        # An id among the arguments names the account or the action, which the subject says better.
        given: list[tuple[object, object]] = [
            (INPUTS.get(name, spelt(name)), CHOICES.get((name, str(value)), value))
            for name, value in self.source.arguments.items()
            if value and not name.endswith("_id") and name not in ("kind", "reason", "said_in", "quotes")
        ]
        quotes = self.source.arguments.get("quotes")
        given += [(_("In your words"), quote) for quote in quotes] if isinstance(quotes, list) else []
        rows = [(_("Account"), self.subject), *given, (_("As of"), written_date(self.on))]
        return [(str(label), str(value)) for label, value in rows if value]


def spelt(name: str) -> str:
    return name.replace("_", " ").capitalize()
