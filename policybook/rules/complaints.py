"""The deadlines on a request or a complaint."""

from dataclasses import dataclass
from datetime import date, timedelta

from policybook.clauses import Citation, Clause
from policybook.parameters import Parameters, Policy
from policybook.wording import counted
from policybook.working_days import add_working_days


def _complaint_text(p: Parameters) -> str:
    return (
        f"We resolve requests within {counted(p.request_working_days, 'working day')}. If we have not answered a "
        f"complaint after {counted(p.ombudsman_after_days, 'day')}, you can take it to the RBI Ombudsman."
    )


COMPLAINTS = Clause("POL-GN-001", "Requests and complaints", _complaint_text, about=("complaint", "resolution"))


@dataclass(frozen=True)
class ComplaintTerms:
    resolve_by: date
    ombudsman_after: date
    citations: tuple[Citation, ...]


def complaint_terms(raised_on: date, policy: Policy) -> ComplaintTerms:
    p = policy.parameters
    return ComplaintTerms(
        resolve_by=add_working_days(raised_on, p.request_working_days),
        ombudsman_after=raised_on + timedelta(days=p.ombudsman_after_days),
        citations=(COMPLAINTS.cite(policy),),
    )
