"""The facts that can be stated about a loan."""

from dataclasses import dataclass

from servicing.roles import Kind, Role

LOAN_ID = Role("loan.id", Kind.REFERENCE, "Loan")
PRODUCT = Role("loan.product", Kind.TEXT, "Product")
RATE_TYPE = Role("loan.rate_type", Kind.TEXT, "Rate type")
PRINCIPAL = Role("loan.principal", Kind.MONEY, "Amount borrowed")
DISBURSED_ON = Role("loan.disbursed_on", Kind.DATE, "Disbursed on")
EMI = Role("loan.emi", Kind.MONEY, "EMI")
OUTSTANDING = Role("loan.outstanding", Kind.MONEY, "Outstanding principal")
ANNUAL_RATE = Role("loan.annual_rate_pct", Kind.RATE, "Interest rate a year")
NEXT_DUE_ON = Role("loan.next_due_on", Kind.DATE, "Next EMI due on")
# Only where it differs from the EMI, as the last instalment or one after a mid-period event does.
NEXT_PAYMENT = Role("loan.next_payment", Kind.MONEY, "Next instalment")
TENURE = Role("loan.tenure", Kind.COUNT, "EMIs in all")
EMIS_PAID = Role("loan.emis_paid", Kind.COUNT, "EMIs paid")
EMIS_LEFT = Role("loan.emis_left", Kind.COUNT, "EMIs left")
ENDS_ON = Role("loan.ends_on", Kind.DATE, "Last EMI due on")
EMIS_OVERDUE = Role("loan.emis_overdue", Kind.COUNT, "EMIs overdue")
OVERDUE_AMOUNT = Role("loan.overdue_amount", Kind.MONEY, "Overdue EMIs, before charges")
OVERDUE_SINCE = Role("loan.overdue_since", Kind.DATE, "Overdue since")

INTEREST_PAID = Role("schedule.interest_paid", Kind.MONEY, "Interest paid so far")
PRINCIPAL_PAID = Role("schedule.principal_paid", Kind.MONEY, "Principal repaid so far")
INTEREST_LEFT = Role("schedule.interest_left", Kind.MONEY, "Interest still to pay")
TOTAL_LEFT = Role("schedule.total_left", Kind.MONEY, "Total still to pay, with interest")
NEXT_PRINCIPAL = Role("schedule.next_principal", Kind.MONEY, "Principal part of the next EMI")
NEXT_INTEREST = Role("schedule.next_interest", Kind.MONEY, "Interest part of the next EMI")

EMI_BEFORE = Role("emi_change.before", Kind.MONEY, "EMI before")
EMI_AFTER = Role("emi_change.after", Kind.MONEY, "EMI after")
EMI_DIFFERENCE = Role("emi_change.difference", Kind.MONEY, "Change in the EMI")
RATE_BEFORE = Role("emi_change.rate_before", Kind.RATE, "Rate before")
RATE_AFTER = Role("emi_change.rate_after", Kind.RATE, "Rate after")
CHANGED_ON = Role("emi_change.changed_on", Kind.DATE, "Changed on")
FIRST_CHANGED_DUE_ON = Role("emi_change.first_due_on", Kind.DATE, "First EMI at the new amount")
CHANGE_REASON = Role("emi_change.reason", Kind.TEXT, "Reason on record")
CHANGE_PREPAID = Role("emi_change.prepaid", Kind.MONEY, "Prepayment that changed the EMI")

LAST_PAID = Role("repayment.amount", Kind.MONEY, "Last payment")
LAST_PAID_ON = Role("repayment.paid_on", Kind.DATE, "Last payment made on")
BOUNCES = Role("bounce.count", Kind.COUNT, "Failed payments")
BOUNCE_AMOUNT = Role("bounce.amount", Kind.MONEY, "Failed payment")
BOUNCED_ON = Role("bounce.on", Kind.DATE, "Payment failed on")
BOUNCE_REASON = Role("bounce.reason", Kind.TEXT, "Why the payment failed")

LOCK_IN_ENDS_ON = Role("lock_in.ends_on", Kind.DATE, "Lock-in ends on")

PREPAYMENT = Role("prepayment.amount", Kind.MONEY, "Prepayment")
PREPAYMENT_CHARGE = Role("prepayment.charge", Kind.MONEY, "Prepayment charge")
PREPAYMENT_CHARGE_RATE = Role("prepayment.charge_pct", Kind.RATE, "Prepayment charge rate")
PREPAYMENT_GST = Role("prepayment.gst", Kind.MONEY, "GST on the prepayment charge")
PREPAYMENT_TOTAL = Role("prepayment.total", Kind.MONEY, "Total to pay today")
OUTSTANDING_AFTER = Role("prepayment.outstanding_after", Kind.MONEY, "Outstanding principal afterwards")
MIN_ALLOWED = Role("prepayment.min_allowed", Kind.MONEY, "Smallest prepayment allowed")
MAX_ALLOWED = Role("prepayment.max_allowed", Kind.MONEY, "Largest prepayment allowed")
NEXT_ALLOWED_ON = Role("prepayment.next_allowed_on", Kind.DATE, "Next prepayment allowed from")


@dataclass(frozen=True)
class OptionRoles:
    """What follows from one way of applying a prepayment."""

    emi: Role
    emis_left: Role
    emis_saved: Role
    ends_on: Role
    interest_left: Role
    interest_saved: Role
    net_saving: Role


def option_roles(option: str, wording: str) -> OptionRoles:
    def role(name: str, kind: Kind, label: str) -> Role:
        return Role(f"prepayment.{option}.{name}", kind, f"{label}, {wording}")

    return OptionRoles(
        emi=role("emi", Kind.MONEY, "EMI afterwards"),
        emis_left=role("emis_left", Kind.COUNT, "EMIs left afterwards"),
        emis_saved=role("emis_saved", Kind.COUNT, "EMIs saved"),
        ends_on=role("ends_on", Kind.DATE, "Last EMI due on"),
        interest_left=role("interest_left", Kind.MONEY, "Interest still to pay"),
        interest_saved=role("interest_saved", Kind.MONEY, "Interest saved"),
        net_saving=role("net_saving", Kind.MONEY, "Saving after charge and GST"),
    )


KEEP_EMI = option_roles("keep_emi", "keeping the EMI")
KEEP_TENURE = option_roles("keep_tenure", "keeping the tenure")

FORECLOSURE_ON = Role("foreclosure.on", Kind.DATE, "Quote valid on")
FORECLOSURE_PRINCIPAL = Role("foreclosure.principal", Kind.MONEY, "Outstanding principal")
FORECLOSURE_UNPAID = Role("foreclosure.unpaid_interest", Kind.MONEY, "Interest in unpaid EMIs")
FORECLOSURE_PENAL = Role("foreclosure.penal_charges", Kind.MONEY, "Penal charges on overdue EMIs")
ACCRUED_INTEREST = Role("foreclosure.accrued_interest", Kind.MONEY, "Interest accrued")
ACCRUED_DAYS = Role("foreclosure.days", Kind.DAYS, "Days of interest accrued")
FORECLOSURE_CHARGE = Role("foreclosure.charge", Kind.MONEY, "Foreclosure charge")
FORECLOSURE_CHARGE_RATE = Role("foreclosure.charge_pct", Kind.RATE, "Foreclosure charge rate")
FORECLOSURE_GST = Role("foreclosure.gst", Kind.MONEY, "GST on the foreclosure charge")
FORECLOSURE_TOTAL = Role("foreclosure.total", Kind.MONEY, "Total to close the loan")
NEXT_CHARGE_RATE = Role("foreclosure.next_charge_pct", Kind.RATE, "Foreclosure charge rate after it drops")
CHARGE_DROPS_ON = Role("foreclosure.charge_drops_on", Kind.DATE, "Foreclosure charge drops on")
