"""The lender's rules, each beside the clause that explains it."""

from policybook.loan_facts import LoanFacts, RateType
from policybook.rules.complaints import ComplaintTerms, complaint_terms
from policybook.rules.disputes import DisputeTerms, dispute_terms
from policybook.rules.foreclosure import ForeclosureTerms, foreclosure_terms
from policybook.rules.missed_payments import BounceTerms, ChargeTerms, bounce_terms, penal_terms
from policybook.rules.prepayment import Obstacle, PrepaymentTerms, prepayment_terms
from policybook.rules.resets import ResetTerms, reset_terms

__all__ = [
    "BounceTerms",
    "ChargeTerms",
    "ComplaintTerms",
    "DisputeTerms",
    "ForeclosureTerms",
    "LoanFacts",
    "Obstacle",
    "PrepaymentTerms",
    "RateType",
    "ResetTerms",
    "bounce_terms",
    "complaint_terms",
    "dispute_terms",
    "foreclosure_terms",
    "penal_terms",
    "prepayment_terms",
    "reset_terms",
]
