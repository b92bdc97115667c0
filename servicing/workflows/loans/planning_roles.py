"""The facts about choices: after a rate reset, towards a goal, and of when to close."""

from dataclasses import dataclass

from servicing.roles import Kind, Role, roles_in

CHOOSE_BY = Role(
    "reset.choose_by",
    Kind.DATE,
    "Last day to choose",
    "choice end | choice last | choice allowed",
    near="end last",
    never="emi",
)
MIX_FROM = Role("reset.mix_above", Kind.MONEY, "A mix has an EMI above", "mix above", near="emi min")
MIX_TO = Role("reset.mix_below", Kind.MONEY, "A mix has an EMI below", "mix below", near="emi max")
RESET_PREPAYMENT = Role(
    "reset.prepay.amount",
    Kind.MONEY,
    "Prepayment that undoes the reset",
    "prepayment",
    near="would projected",
    never="closure",
)
FIRST_NEW_DUE_ON = Role("reset.first_due_on", Kind.DATE, "Applies from the EMI due on", "due | first", near="new next")
MORE_INTEREST = Role(
    "reset.extra_interest",
    Kind.MONEY,
    "Extra interest",
    "interest difference",
    near="would projected total mix",
    never="saving",
)
LESS_INTEREST = Role(
    "reset.interest_saved",
    Kind.MONEY,
    "Interest saved",
    "saving",
    near="interest would projected total mix",
    never="prepayment",
)


@dataclass(frozen=True)
class ResetRoles:
    """What follows from one way of absorbing a reset."""

    emi: Role
    emis_left: Role
    ends_on: Role
    interest_left: Role


def reset_roles(option: str, term: str, wording: str) -> ResetRoles:
    rivals = " ".join(other for other in ("keep_emi", "keep_tenure", "mix", "prepayment") if other != term)

    def role(name: str, kind: Kind, label: str, names: str, near: str = "") -> Role:
        # The first form names the option. The second serves a preview, in which there is only one.
        called = " | ".join(f"{name} {sign}" for sign in (term, "projected", "new") for name in names.split())
        near = f"{near} would after to"
        return Role(f"reset.{option}.{name}", kind, f"{label}, {wording}", called, near=near, never=rivals)

    return ResetRoles(
        emi=role("emi", Kind.MONEY, "EMI", "emi monthly"),
        emis_left=role("emis_left", Kind.COUNT, "EMIs left", "left emi tenure"),
        ends_on=role("ends_on", Kind.DATE, "Last EMI due on", "end last", "tenure"),
        interest_left=role("interest_left", Kind.MONEY, "Interest still to pay", "interest", "left total"),
    )


SAME_EMI = reset_roles("keep_emi", "keep_emi", "keeping the old EMI")
SAME_TENURE = reset_roles("keep_tenure", "keep_tenure", "keeping the old tenure")
MIX = reset_roles("mix", "mix", "with a mix")
PREPAY = reset_roles("prepay", "prepayment", "after a prepayment")
RESET_OPTIONS = {"keep_emi": SAME_EMI, "keep_tenure": SAME_TENURE, "mix": MIX, "prepay": PREPAY}

GOAL_DATE = Role("goal.finish_by", Kind.DATE, "Goal: finish by", "end by | goal", near="end prepayment closure")
GOAL_EMI = Role("goal.emi_under", Kind.MONEY, "Goal: an EMI under", "goal emi | goal", near="emi monthly prepayment")
NEEDED = Role(
    "goal.needed",
    Kind.MONEY,
    "Prepayment that the goal needs",
    "prepayment need",
    near="would projected min",
    never="closure",
)

WAIT_UNTIL = Role("closing_later.on", Kind.DATE, "Day to wait for", "wait", near="end closure after")
WAIT_EMIS = Role(
    "closing_later.emis", Kind.MONEY, "EMIs paid while waiting", "wait emi", near="would projected paid total"
)
WAIT_INTEREST = Role(
    "closing_later.extra_interest",
    Kind.MONEY,
    "Extra interest while waiting",
    "wait interest",
    near="would projected paid difference total",
    never="saving",
)
WAIT_CHARGE_SAVED = Role(
    "closing_later.charge_saved",
    Kind.MONEY,
    "Charge and GST saved by waiting",
    "wait saving charge",
    near="gst inclusive would projected closure",
)
WAIT_PAY_OFF = Role(
    "closing_later.pay_off",
    Kind.MONEY,
    "To pay on that day",
    "wait closure",
    near="would projected after",
    never="total",
)
WAIT_TOTAL = Role(
    "closing_later.total",
    Kind.MONEY,
    "Total if you wait, with the EMIs",
    "wait total",
    near="closure would projected emi inclusive",
    never="today",
)
CHEAPER_NOW = Role(
    "closing_later.cheaper_now_by",
    Kind.MONEY,
    "Saved by closing today",
    "saving today | saving now | cheaper today | cheaper now",
    near="closure would projected difference total net",
    never="wait",
)
CHEAPER_LATER = Role(
    "closing_later.cheaper_later_by",
    Kind.MONEY,
    "Saved by waiting",
    "saving wait | cheaper wait",
    near="closure would projected difference total net",
    never="today",
)

COOLING_OFF_ENDS_ON = Role("cooling_off.ends_on", Kind.DATE, "Last day of cooling-off", "cooling_off", near="end last")
CLOSED_ON = Role(
    "loan.closed_on", Kind.DATE, "Closed on", "end was | closure was", near="closure resolved", never="due"
)
CLOSURE_REFERENCE = Role("loan.closure_reference", Kind.REFERENCE, "Closure reference", "reference | closure")

# Keep this last.
ROLES = roles_in(list(globals().values()))
