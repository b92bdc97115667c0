"""A borrower asks, code answers, and a prepayment is booked."""

from decimal import Decimal

from playwright.async_api import expect

from actions.models import PendingAction
from integrations.database import off_loop
from tests.browser.portal import answered, ask, connected, figure, sign_in

QUESTION = "My EMI went up this month. Why? And if I prepay ₹50,000 today, how much interest do I save?"


async def rupees(locator):
    return Decimal((await locator.inner_text()).lstrip("₹").replace(",", ""))


async def test_a_borrower_asks_books_and_confirms(page):
    await sign_in(page, "C-1001")
    balance = figure(page.locator("#panels"), "loan.outstanding")
    before = await rupees(balance)

    answer = await ask(page, QUESTION)
    await expect(answer.get_by_role("img", name="Step chart of your EMI")).to_be_visible()
    await expect(answer.get_by_role("img", name="Line chart of your balance")).to_be_visible()
    assert await rupees(figure(answer, "emi_change.after")) > await rupees(figure(answer, "emi_change.before"))

    sheet = page.get_by_role("dialog")
    await answer.get_by_role("button", name="POL-PL-003").first.click()
    await expect(sheet).to_contain_text("floating-rate loan")
    await sheet.get_by_role("button", name="Close").click()

    saving = figure(answer, "prepayment.keep_emi.interest_saved")
    await saving.press("Enter")
    for words in (await saving.inner_text(), "How this was worked out", "Loan system", "Policy version"):
        await expect(sheet).to_contain_text(words)
    await page.keyboard.press("Escape")
    await expect(saving).to_be_focused()

    await answer.get_by_role("button", name="Book this: Keep the EMI").click()
    preview = await answered(page, 2)
    assert await rupees(figure(preview, "prepayment.keep_emi.interest_saved")) == await rupees(saving)
    assert await rupees(balance) == before

    await preview.get_by_role("button", name="Confirm").click()
    receipt = await answered(page, 3)
    await expect(receipt.locator(".card")).to_have_attribute("data-state", "committed")
    reference = (await off_loop(PendingAction.objects.get)()).reference
    await expect(balance).to_have_text(await figure(preview, "prepayment.outstanding_after").text_content())
    assert await rupees(balance) == before - 50_000

    await page.reload()
    await connected(page)
    await expect(page.locator(".card")).to_have_count(4)
    await expect(page.get_by_role("button", name="Confirm", exact=True)).to_have_count(0)
    await expect(preview).to_contain_text(reference)
    await expect(receipt).to_contain_text(reference)
    assert await rupees(balance) == before - 50_000
