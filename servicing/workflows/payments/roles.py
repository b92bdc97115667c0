"""The facts that can be stated about a payment, a payee and the linked bank account."""

from servicing.roles import Kind, Role, roles_in

_SENDING = (
    " | ".join(("transfer", "transfers", "transferred", "send", "sending", "sent", "bhej", "bheje", "bhejne", "bhejna"))
    + " | भेज | भेजे | भेजने | भेजना | ट्रांसफर"
)

AMOUNT = Role(
    "payment.amount",
    Kind.MONEY,
    "Amount to pay",
    f"payment | {_SENDING}",
    near="paid to from total was new after would projected emi card overdue statement min",
    never="prepayment earlier last",
    amid="paid",
)
RAIL = Role("payment.rail", Kind.TEXT, "Sent by")

PAYEE = Role("payee.name", Kind.TEXT, "Payee", typed=True)
PAYEE_BANK = Role("payee.bank", Kind.TEXT, "Bank")
PAYEE_BRANCH = Role("payee.branch", Kind.TEXT, "Branch")
PAYEE_ENDING = Role("payee.account_ending", Kind.TEXT, "Account ending")
PAYEE_UPI = Role("payee.upi", Kind.TEXT, "UPI ID", typed=True)
IFSC_SPELT = Role("payee.ifsc_spelt", Kind.TEXT, "IFSC, letter by letter")
# One of the customer's payees, who is not or not yet the one being paid.
SAVED_NAME = Role("saved_payee.name", Kind.TEXT, "Saved payee", typed=True)

LINKED_BANK = Role("linked.bank", Kind.TEXT, "Your bank")
LINKED_ENDING = Role("linked.account_ending", Kind.TEXT, "From your account ending")
LINKED_BALANCE = Role(
    "linked.balance",
    Kind.MONEY,
    "Linked account balance",
    "linked | deposit | bank | लिंक्ड | बैंक",
    near="outstanding available left after new",
    never="card principal credit_limit",
)

LIMIT = Role("transfer.limit", Kind.MONEY, "Limit for a transfer", "limit | max", near="daily", never="card prepayment")
LEFT_TODAY = Role(
    "transfer.left_today", Kind.MONEY, "Left of today's limit", "limit left", near="daily max", never="card prepayment"
)

EARLIER_PAYEE = Role("transfer.payee", Kind.TEXT, "Sent to", typed=True)
EARLIER_AMOUNT = Role(
    "transfer.amount",
    Kind.MONEY,
    "Earlier transfer",
    _SENDING,
    near="paid to from last earlier was",
    never="prepayment emi will would",
)
EARLIER_ON = Role("transfer.on", Kind.DATE, "Sent on", _SENDING, near="paid last", never="prepayment due next")
EARLIER_RAIL = Role("transfer.rail", Kind.TEXT, "Sent by")

ROLES = roles_in(globals().values())
