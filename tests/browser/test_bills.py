"""A borrower pays their overdue dues, and the next step goes."""

from playwright.async_api import expect

from integrations.database import off_loop
from integrations.simulated.models import Debit
from tests.browser.portal import PHONE, answered, figure, sign_in


async def test_overdue_dues_are_paid_from_the_next_steps(page):
    await page.set_viewport_size(PHONE)
    await sign_in(page, "C-1005")
    await page.locator("#panels").get_by_role("button", name="Pay", exact=True).click()
    preview = await answered(page, 1)
    await expect(figure(preview, "payment.amount")).to_have_text("₹7,241.74")
    await preview.get_by_role("button", name="Confirm").click()
    receipt = await answered(page, 2)
    debit = await off_loop(Debit.objects.get)(account__customer="C-1005")
    assert debit.amount == 7_241_74
    await expect(receipt).to_contain_text(debit.reference)
    await expect(page.locator("#panels")).not_to_contain_text("Pay what is overdue")
