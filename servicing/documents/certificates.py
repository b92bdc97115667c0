"""The interest certificate and the no-dues certificate."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from finance.calendar import FinancialYear, format_date
from integrations.contracts.snapshots import ClosureKind
from servicing.documents import roles
from servicing.documents.account import total
from servicing.documents.kinds import DocumentKind
from servicing.documents.loan_file import LoanFile
from servicing.documents.parts import Written, amounts, loan_document, payment_name, payment_notes, rupees, short_date
from servicing.stationery.content import Block, Column, Figures, Heading, Highlights, Notice, Table, Text


def is_provisional(file: LoanFile, year: FinancialYear) -> bool:
    return file.today <= year.end


def interest_certificate(file: LoanFile, year: FinancialYear) -> Written:
    within = [each for each in file.postings if year.start <= each.on <= year.end and not each.payment.bounce_reason]
    paid, provisional = total(within), is_provisional(file, year)
    until = min(year.end, max([file.today, *(each.on for each in within)]))
    words = {
        "year": year.label,
        "first": format_date(year.start),
        "last": format_date(until),
        "loan": file.loan.loan_id,
        "interest": rupees(paid.interest),
        "principal": rupees(paid.principal),
    }
    subtitle = (
        _("Provisional, for the financial year %(year)s") if provisional else _("For the financial year %(year)s")
    )
    caution = _(
        "This certificate is provisional, because the financial year has not ended. It counts only what has been "
        "paid so far. The final certificate is available after 31 March."
    )
    certified = _(
        "We certify that from %(first)s to %(last)s the borrower named above paid %(interest)s in interest and "
        "repaid %(principal)s of principal on loan %(loan)s."
    )
    basis = _(
        "A payment counts in the year in which it was made, whenever it fell due. Charges and GST are not interest, "
        "and are left out. This certificate does not say whether any amount qualifies for a tax deduction."
    )
    summary = (
        (_("Interest paid"), rupees(paid.interest)),
        (_("Principal repaid"), rupees(paid.principal)),
        (_("Total"), rupees(paid.principal + paid.interest)),
    )
    blocks: list[Block] = [Notice(caution)] if provisional else []
    blocks += [Text(certified % words), Highlights(summary)]
    if within:
        payments = Table(
            (Column(_("Paid on")), Column(_("Payment")), *amounts(_("Principal"), _("Interest"))),
            tuple(
                (short_date(p.on), payment_name(file, p.payment), rupees(p.paid.principal), rupees(p.paid.interest))
                for p in within
            ),
            (_("Total"), "", rupees(paid.principal), rupees(paid.interest)),
        )
        blocks += [Heading(_("Payments counted")), payments]
    blocks += [*(_still_to_pay(file, year) if provisional else ()), Text(basis, small=True), *payment_notes(file)]
    return Written(
        loan_document(file, DocumentKind.INTEREST_CERTIFICATE, subtitle % words, blocks),
        [
            (roles.FROM, year.start),
            (roles.TO, until),
            (roles.INTEREST_PAID, paid.interest),
            (roles.PRINCIPAL_PAID, paid.principal),
        ],
    )


def _still_to_pay(file: LoanFile, year: FinancialYear) -> Iterator[Block]:
    schedule = file.loan.schedule
    if rows := schedule.rows[file.loan.emis_paid : schedule.due_by(year.end)]:
        yield Heading(_("Still to pay by 31 March (not certified)"))
        yield Figures(
            (
                (_("Interest in the unpaid EMIs, as scheduled today"), rupees(sum(row.interest for row in rows))),
                (_("Principal in the unpaid EMIs, as scheduled today"), rupees(sum(row.principal for row in rows))),
            )
        )


def no_dues_certificate(file: LoanFile) -> Written:
    loan, paid = file.loan, total(file.postings)
    if loan.closure is None:
        how = [(_("How it was closed"), _("Repaid in full"))]
        last_paid_on = max(each.on for each in file.postings if each.paid.amount)
        # An EMI that was paid ahead is on record under its due date, which is not when the loan was closed.
        how += [(_("Last payment on"), format_date(last_paid_on))] if last_paid_on <= file.today else []
    else:
        cooling_off = loan.closure.kind is ClosureKind.COOLING_OFF
        how = [
            (_("How it was closed"), _("Cooling-off exit") if cooling_off else _("Foreclosure")),
            (_("Closed on"), format_date(loan.closure.on)),
            (_("Closure reference"), loan.closure.reference),
        ]
    certified = _(
        "We certify that the borrower named above has repaid loan %(loan)s in full. The loan is closed, and as of "
        "%(date)s no principal, interest or charge is due on it."
    )
    repaid = ((_("Principal repaid"), rupees(paid.principal)), (_("Interest paid"), rupees(paid.interest)))
    blocks = [
        Text(certified % {"loan": loan.loan_id, "date": format_date(file.today)}),
        Heading(_("Closure")),
        Figures((*how, *repaid), (_("Amount due"), rupees(file.position.outstanding))),
        Text(_("This certificate covers this loan only, and no other account with us."), small=True),
        *payment_notes(file),
    ]
    return Written(loan_document(file, DocumentKind.NO_DUES_CERTIFICATE, _("To whom it may concern"), blocks))
