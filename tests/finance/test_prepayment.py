import pytest

from finance.prepayment import compare_prepayment
from finance.terms import TermsError
from tests.finance.loans import day, loan, prepay, reset


def test_both_options_match_a_published_example():
    # Mint's example: ₹6 lakh prepaid five years into ₹50 lakh at 8% for 20 years gives an EMI of ₹36,088.
    comparison = compare_prepayment(loan(5_000_000, "8", 240), 600_000_00, day("2031-01-05"), 12_000_00, 2_160_00)
    baseline, keep_emi, keep_tenure = comparison.baseline, comparison.keep_emi, comparison.keep_tenure
    assert (baseline.emis_left, baseline.interest_saved, baseline.net_saving, baseline.event) == (180, 0, 0, None)
    assert (keep_tenure.emi // 100, keep_tenure.emis_left, keep_tenure.ends_on) == (36_088, 180, baseline.ends_on)
    assert keep_tenure.interest_saved // 1_000_00 == 432
    assert (keep_emi.emi, keep_emi.emis_left, keep_emi.emis_saved) == (baseline.emi, 139, 41)
    assert keep_emi.event == prepay(600_000, "2031-01-05", "change_tenure")
    for option in (keep_emi, keep_tenure):
        assert option.interest_saved == baseline.interest_left - option.interest_left
        assert option.net_saving == option.interest_saved - 14_160_00


def test_charges_can_outweigh_the_saving():
    assert compare_prepayment(loan(), 10_000_00, day("2028-12-05"), 200_00, 36_00).keep_emi.net_saving == -136_00


def test_a_reset_that_is_still_to_come_stays_in_both_options():
    comparison = compare_prepayment(loan(events=[reset("15", 20)]), 50_000_00, day("2026-07-05"))
    for option, emi in ((comparison.keep_emi, 16_607_15), (comparison.keep_tenure, 14_669_75)):
        assert option.emi == emi != option.schedule.final_emi
        assert [row.annual_rate_pct for row in option.schedule.rows[18:20]] == [12, 15]


def test_the_whole_balance_leaves_nothing():
    option = compare_prepayment(loan(), 428_592_64, day("2026-07-05")).keep_tenure
    assert (option.emi, option.emis_left, option.interest_left, option.ends_on) == (0, 0, 0, day("2026-07-05"))


@pytest.mark.parametrize(("amount", "on"), [(0, "2026-07-05"), (428_592_65, "2026-07-05"), (1, "2029-01-06")])
def test_an_impossible_prepayment_is_refused(amount, on):
    with pytest.raises(TermsError):
        compare_prepayment(loan(), amount, day(on))


def test_the_whole_balance_in_mid_period_leaves_only_the_interest_used():
    option = compare_prepayment(loan(310_000), 310_000_00, day("2026-01-15")).keep_emi
    assert (option.emi, option.emis_left, option.interest_left) == (0, 1, 1_000_00)
