"""What statements and certificates cost."""

from policybook.clauses import Clause

DOCUMENTS = Clause(
    "POL-PL-009",
    "Statements and certificates",
    lambda _: "Loan statements and certificates are free of charge.",
    free_of=lambda _: ("statement", "certificate"),
    about=("document",),
    mentions=("charge",),
)
