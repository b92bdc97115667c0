"""The facts of a loan that is only supposed. A scenario's facts follow its name."""

from servicing.roles import Kind, Role, roles_in

_IF = "projected would new after from to offer"
# These mark a figure of the customer's own account.
_REAL = "now next overdue earlier was keep_emi keep_tenure"


def _supposed(name: str, kind: Kind, label: str, called: str, near: str = "", amid: str = "") -> Role:
    return Role(name, kind, label, called, near=f"{_IF} {near}", never=_REAL, amid=amid, supposed=True)


NAME = Role("scenario.name", Kind.TEXT, "Scenario", supposed=True)
PRINCIPAL = _supposed(
    "scenario.principal",
    Kind.MONEY,
    "Loan amount",
    "borrowed | principal | loan of | offer",
    near="home car gold business education personal",
    amid="loan rate emi tenure",
)
RATE = _supposed("scenario.annual_rate_pct", Kind.RATE, "Interest rate a year", "rate | interest | yearly", amid="emi")
TENURE = _supposed("scenario.tenure", Kind.COUNT, "Tenure", "tenure | loan", "total borrowed", "emi interest payment")
INSTALMENTS = _supposed("scenario.instalments", Kind.COUNT, "Instalments", "emi | payment", "total daily fortnightly")
EMI = _supposed("scenario.emi", Kind.MONEY, "Instalment", "emi | monthly | daily", "fortnightly")
TOTAL_INTEREST = _supposed("scenario.total_interest", Kind.MONEY, "Total interest", "interest", "total paid")
TOTAL_PAYMENT = _supposed(
    "scenario.total_payment", Kind.MONEY, "Total paid", "total | inclusive", "paid principal inclusive"
)

# Against the first scenario.
_BY_INSTALMENT = "difference emi | difference monthly | difference daily | saving emi | saving monthly"
_BY_INTEREST = "difference interest | saving interest"
_BY_TOTAL = "difference total | saving total"
EMI_LESS = _supposed("scenario.emi_less", Kind.MONEY, "Instalment, less than in A", _BY_INSTALMENT)
EMI_MORE = _supposed("scenario.emi_more", Kind.MONEY, "Instalment, more than in A", _BY_INSTALMENT)
INTEREST_LESS = _supposed("scenario.interest_less", Kind.MONEY, "Total interest, less than in A", _BY_INTEREST, "total")
INTEREST_MORE = _supposed("scenario.interest_more", Kind.MONEY, "Total interest, more than in A", _BY_INTEREST, "total")
PAYMENT_LESS = _supposed("scenario.payment_less", Kind.MONEY, "Total paid, less than in A", _BY_TOTAL, "paid")
PAYMENT_MORE = _supposed("scenario.payment_more", Kind.MONEY, "Total paid, more than in A", _BY_TOTAL, "paid")

ADDED_INTEREST = _supposed(
    "scenario.added_interest",
    Kind.MONEY,
    "Interest added before the EMIs start",
    "interest added | interest accrued | interest grace | interest course",
    "principal simple",
)
STUDY_PAYMENT = _supposed(
    "scenario.study_payment", Kind.MONEY, "Interest a month before the EMIs start", "interest monthly", "grace course"
)
COURSE = _supposed("education.course", Kind.COUNT, "Course", "course | study", "grace")
MORATORIUM = _supposed("education.moratorium", Kind.COUNT, "Moratorium", "grace", "course")

GOLD_WEIGHT = Role("gold.weight", Kind.TEXT, "Weight", supposed=True)
GOLD_PURITY = Role("gold.purity", Kind.TEXT, "Purity", supposed=True)
GOLD_VALUE = _supposed("gold.value", Kind.MONEY, "Value of the gold", "value | valued | worth | कीमत", "gold")
GOLD_LTV = _supposed("gold.ltv_pct", Kind.RATE, "Loan-to-value", "value | ltv", "max borrowed limit gold")
GOLD_MAX_LOAN = _supposed("gold.max_loan", Kind.MONEY, "Largest loan", "max | limit", "borrowed gold")

LEAST_AMOUNT = _supposed("calculator.least_amount", Kind.MONEY, "Smallest loan amount", "min", "borrowed")
MOST_AMOUNT = _supposed("calculator.most_amount", Kind.MONEY, "Largest loan amount", "max", "borrowed")
MOST_RATE = _supposed("calculator.most_rate_pct", Kind.RATE, "Highest rate a year", "max", "rate interest yearly")
MOST_MONTHS = _supposed("calculator.most_months", Kind.COUNT, "Longest period", "max", "tenure grace course")
GOLD_RANGE = Role("calculator.gold_range", Kind.TEXT, "Gold that can be valued", supposed=True)

ROLES = roles_in(list(globals().values()))
