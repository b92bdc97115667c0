"""The facts that can be stated about a credit card."""

from servicing.roles import Kind, Role, roles_in

CARD_ID = Role("card.id", Kind.REFERENCE, "Card account", "card | loan", names_account=True)
LAST_FOUR = Role("card.last_four", Kind.TEXT, "Card ending", names_account=True)
CREDIT_LIMIT = Role(
    "card.credit_limit",
    Kind.MONEY,
    "Credit limit",
    "credit_limit | limit",
    near="card total max limit",
    never="available prepayment",
)
AVAILABLE = Role(
    "card.available_credit",
    Kind.MONEY,
    "Available credit",
    "available | credit_limit left | limit left | purchase allowed | purchase left",
    near="card credit_limit limit purchase left max total new to after",
    never="prepayment",
)
BALANCE = Role(
    "card.balance",
    Kind.MONEY,
    "Card balance",
    "outstanding | used",
    near="card total new to after credit_limit",
    never="available loan due",
)
IN_CREDIT = Role(
    "card.in_credit", Kind.MONEY, "Card in credit by", "credit | क्रेडिट", near="card outstanding difference"
)
ANNUAL_RATE = Role(
    "card.annual_rate_pct",
    Kind.RATE,
    "Card interest rate a year",
    "rate | interest | yearly | apr",
    near="card purchase apr statement",
    never="loan monthly",
)
MONTHLY_RATE = Role(
    "card.monthly_rate_pct",
    Kind.RATE,
    "Card interest rate a month",
    "monthly",
    near="card purchase rate interest statement",
    never="loan yearly",
)
BLOCKED_ON = Role("card.blocked_on", Kind.DATE, "Blocked on", "block", near="card", never="replacement")
# Only once a replacement has been ordered. A preview has `ARRIVES_BY`.
REPLACEMENT_DUE_ON = Role(
    "card.replacement_due_on", Kind.DATE, "Replacement due by", "replacement | card new", near="card new"
)

STATEMENT_ON = Role(
    "statement.on", Kind.DATE, "Statement date", "statement", near="card last outstanding", never="due next"
)
STATEMENT_DUE_ON = Role(
    "statement.due_on",
    Kind.DATE,
    "Card payment due on",
    "due | payment by",
    near="card statement min last next outstanding left paid overdue",
    never="emi loan request",
)
STATEMENT_BALANCE = Role(
    "statement.balance",
    Kind.MONEY,
    "Statement balance",
    "statement | total due",
    near="card outstanding total last",
    never="loan min left",
)
STATEMENT_PAID = Role(
    "statement.paid", Kind.MONEY, "Paid or credited since", "paid | credited", near="card statement total", never="loan"
)
STATEMENT_LEFT = Role(
    "statement.left",
    Kind.MONEY,
    "Statement balance left to pay",
    "statement left | left payment | left due",
    near="card statement outstanding total last",
    never="loan min",
)
MINIMUM_DUE = Role(
    "statement.minimum_due",
    Kind.MONEY,
    "Minimum due",
    "min",
    near="card statement last total",
    never="loan prepayment left",
)
MINIMUM_LEFT = Role(
    "statement.minimum_left",
    Kind.MONEY,
    "Minimum left to pay",
    "min left",
    near="card statement last overdue",
    never="loan prepayment",
)
INTEREST = Role(
    "statement.interest",
    Kind.MONEY,
    "Interest on this statement",
    "interest",
    near="card statement total last gross",
    never="loan min",
)
INTEREST_GST = Role("statement.gst", Kind.MONEY, "GST on that interest", "gst", near="interest card statement")
INTEREST_TOTAL = Role(
    "statement.interest_total",
    Kind.MONEY,
    "Interest with GST",
    "interest inclusive | total",
    near="card statement interest inclusive gst",
    never="loan due",
)
PREVIOUS_BALANCE = Role(
    "statement.previous_balance",
    Kind.MONEY,
    "Previous statement balance",
    "statement earlier | outstanding earlier",
    near="card total was",
)
PREVIOUS_DUE_ON = Role(
    "statement.previous_due_on", Kind.DATE, "It was due on", "due", near="card statement paid", never="emi will"
)
PREVIOUS_PAID = Role(
    "statement.previous_paid", Kind.MONEY, "Paid by its due date", "paid", near="card statement earlier was"
)
LINE_AMOUNT = Role(
    "interest_line.amount", Kind.MONEY, "Balance carried", "outstanding | carried | on", near="card purchase was"
)
LINE_FROM = Role("interest_line.after", Kind.DATE, "Carried from", "from", near="outstanding card")
LINE_UNTIL = Role("interest_line.until", Kind.DATE, "Carried until", "to | end", near="outstanding card")
LINE_DAYS = Role("interest_line.days", Kind.DAYS, "Days carried", "for | carried | over", near="interest card")
LINE_INTEREST = Role(
    "interest_line.interest", Kind.MONEY, "Interest for those days", "interest | cost", near="was", never="total loan"
)

# Paying only the minimum.
MONTHS_TO_CLEAR = Role(
    "minimum_only.months",
    Kind.COUNT,
    "Months to clear the card",
    "min | borrowed | payment | clear | closure",
    near="card min projected would outstanding closure total",
    never="loan",
)
CLEARED_ON = Role(
    "minimum_only.cleared_on",
    Kind.DATE,
    "Cleared on",
    "end | paid | clear | last",
    near="card min outstanding closure last",
    never="loan emi",
)
NEXT_INTEREST = Role(
    "minimum_only.next_interest",
    Kind.MONEY,
    "Interest on the next statement",
    "interest next",
    near="card statement min projected would gross",
    never="loan",
)
ALL_INTEREST = Role(
    "minimum_only.interest",
    Kind.MONEY,
    "Interest in all",
    "interest",
    near="card total min projected would gross",
    never="loan next",
)
ALL_GST = Role("minimum_only.gst", Kind.MONEY, "GST in all", "gst", near="card total interest projected would")
ALL_PAID = Role(
    "minimum_only.total",
    Kind.MONEY,
    "Total that you would pay",
    "total payment",
    near="card min projected would inclusive",
    never="loan interest",
)

TRANSACTION_ID = Role("transaction.id", Kind.REFERENCE, "Transaction", "transaction | reference")
MERCHANT = Role("transaction.merchant", Kind.TEXT, "Merchant")
_OF_A_CHARGE = "card charge purchase last was paid duplicate after statement"
TRANSACTION_ON = Role(
    "transaction.on",
    Kind.DATE,
    "Transaction date",
    "transaction | purchase | charge | payment | duplicate | on",
    near=f"{_OF_A_CHARGE} refund",
    never="due emi answer resolved",
)
CHARGED = Role(
    "transaction.amount",
    Kind.MONEY,
    "Amount charged",
    "transaction | purchase | charge | cost | duplicate | request | at",
    near=f"{_OF_A_CHARGE} max projected would",
    never="due loan replacement",
)
CREDITED = Role(
    "transaction.credit",
    Kind.MONEY,
    "Amount credited",
    "credit | credited | refund | paid | payment",
    near="card refund last was provisional",
    never="due loan",
)
SPENT = Role(
    "transactions.spent", Kind.MONEY, "Total of these purchases", "purchase total | spent | total", near="card was"
)
TIMES_CHARGED = Role(
    "duplicate.times",
    Kind.COUNT,
    "Times charged",
    "cost | charge | duplicate | payment | purchase | transaction | appears | borrowed",
    near="card was duplicate",
    never="emi",
)

DISPUTE_REASON = Role("dispute.reason", Kind.TEXT, "Your reason")
PROVISIONAL = Role(
    "dispute.provisional_credit",
    Kind.MONEY,
    "Provisional credit",
    "provisional | credit | credited",
    near="card projected would after was",
)
DISPUTE_DUE_ON = Role(
    "dispute.due_on",
    Kind.DATE,
    "Dispute resolved by",
    "resolved | answer | request due | decision",
    near="end",
    never="was",
)
LAST_DAY = Role(
    "dispute.last_day", Kind.DATE, "Last day to dispute", "request last | request end", near="charge", never="resolved"
)
# These four are of a dispute that is on record, and never of a preview.
DISPUTE_REFERENCE = Role("dispute.reference", Kind.REFERENCE, "Dispute reference", "request | reference | raised")
DISPUTE_OPENED_ON = Role(
    "dispute.opened_on", Kind.DATE, "Disputed on", "raised | disputed", near="paid charge", never="due resolved"
)
DISPUTE_RESOLVED_ON = Role("dispute.resolved_on", Kind.DATE, "Dispute resolved on", "resolved", never="will due")
DISPUTE_CREDITED = Role(
    "dispute.credited", Kind.MONEY, "Credited to your card", "provisional | credit | credited", near="card was paid"
)

BLOCK_REASON = Role("block.reason", Kind.TEXT, "Your reason")
_OF_A_REPLACEMENT = "card new projected would replacement"
FEE = Role(
    "replacement.fee",
    Kind.MONEY,
    "Replacement fee",
    "replacement charge | replacement | card new | charge",
    near=f"{_OF_A_REPLACEMENT} gross fraud",
    never="total inclusive prepayment closure",
)
FEE_GST = Role("replacement.gst", Kind.MONEY, "GST on the replacement", "gst", near=f"{_OF_A_REPLACEMENT} charge")
FEE_TOTAL = Role(
    "replacement.total",
    Kind.MONEY,
    "Total added to your card",
    "total | inclusive",
    near=f"{_OF_A_REPLACEMENT} charge next statement",
    never="prepayment closure",
)
FEE_WAIVED = Role(
    "replacement.waived", Kind.MONEY, "Waived because of fraud", "waived", near=f"{_OF_A_REPLACEMENT} charge fraud"
)
ARRIVES_BY = Role(
    "replacement.arrives_by",
    Kind.DATE,
    "Replacement arrives by",
    "replacement | replacement card | card new | reach | arrive",
)

# Keep this last.
ROLES = roles_in(list(globals().values()))
