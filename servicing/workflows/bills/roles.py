"""The facts about paying an EMI or a card bill. The amount and the linked account are any payment's."""

from servicing.roles import Kind, Role, roles_in
from servicing.workflows.payments.roles import AMOUNT, LINKED_BALANCE, LINKED_ENDING

__all__ = ["AMOUNT", "LINKED_BALANCE", "LINKED_ENDING", "ROLES"]

EMIS = Role("bill.emis", Kind.MONEY, "EMIs in this payment", "emi", near="overdue part total payment")
EMI_DUE_ON = Role("bill.emi_due_on", Kind.DATE, "For the EMI due on", "due | emi", near="overdue first paid was next")
LATE_CHARGES = Role(
    "bill.late_charges",
    Kind.MONEY,
    "Penal and bounce charges, with GST",
    "charge",
    near="penal bounce gst inclusive overdue part total payment",
    never="prepayment closure",
)
PAYABLE = Role(
    "bill.payable",
    Kind.MONEY,
    "Amount that can be paid",
    "payment allowed",
    near="emi overdue total today card inclusive max",
    never="prepayment",
)
OLDEST = Role(
    "bill.oldest",
    Kind.MONEY,
    "Oldest EMI, with its charges",
    "min payment",
    near="emi charge inclusive overdue first allowed",
    never="prepayment card statement",
)
LEFT_AFTER = Role(
    "bill.left_after",
    Kind.MONEY,
    "Left to pay after this",
    "left",
    near="statement card overdue after would projected payment inclusive",
    never="prepayment principal min",
)
NEXT_INTEREST = Role(
    "bill.next_interest",
    Kind.MONEY,
    "Interest and GST on the next statement",
    "interest next | interest would",
    near="card statement gst inclusive projected",
    never="loan saving",
)

# Keep this last.
ROLES = roles_in(list(globals().values()))
