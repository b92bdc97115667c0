"""The legs of the wording tour for disputes, dues, closures, resets and goals."""

from datetime import date

from tests.factories import make_bounce, make_loan, make_rate_change


def disputes(tour):
    loan = make_loan()
    for instalment, reason in ((2, "technical"), (6, "technical"), (7, "insufficient_funds")):
        make_bounce(loan, instalment, reason)
    tour.visit("C-1005", "next_steps")
    tour.visit(loan.customer_id, "next_steps", "dispute_bounce")
    for when in ("1 January", "April", "September", "August"):
        tour.ask("dispute_bounce", when=when)
    tour.ask("confirm", "yes")
    assert "only be disputed once" in tour.ask("dispute_bounce", when="August").text


def closures(tour):
    tour.visit(make_loan(emis_paid=23, disbursed_on=date(2024, 11, 5), first_due_on=date(2024, 12, 5)).customer_id)
    assert "cheaper to wait" in tour.ask("when_to_close").text
    tour.ask("next_steps")
    tour.ask("foreclose", later=True)
    tour.ask("foreclose", book=True)
    tour.ask("confirm", "yes")
    assert "was closed on" in tour.ask("prepay").text


def resets(tour):
    def visit(on=date(2026, 9, 6), rate="15", **terms):
        loan = make_loan(rate_type="floating", **terms)
        make_rate_change(loan, on, rate)
        tour.visit(loan.customer_id, "reset_options", "next_steps")

    visit(on=date(2026, 4, 6))
    visit(tenure_months=360)
    tour.ask("reset_options", choice="keep_emi")
    visit(rate="9")
    tour.ask("reset_options", choice="keep_emi")
    visit()
    tour.ask("reset_options", amount="9,000")
    tour.ask("reset_options", choice="mix", book=False)
    for choice in ("keep_tenure", "keep_emi", "mix"):
        tour.ask("reset_options", choice=choice)
    tour.ask("confirm", "yes")
    tour.ask("reset_options")
    assert "the choice you made" in tour.ask("emi_change").text


def goals(tour):
    tour.visit(make_loan().customer_id)
    for when in ("soon", "June 2035", "October 2028", "March 2027", "January 2020"):
        tour.ask("prepay_goal", f"By {when}", when=when)
    for amount in ("20,000", "16,600", "15,000", "5,000"):
        tour.ask("prepay_goal", amount=amount)


LOAN_LEGS = (disputes, closures, resets, goals)
