"""On a phone, a customer picks one of two payees and sends them money."""

from playwright.async_api import expect

from integrations.database import off_loop
from integrations.simulated.models import Transfer
from tests.browser.portal import PHONE, answered, ask, figure, sign_in


async def test_a_payee_is_chosen_and_paid(page):
    await page.set_viewport_size(PHONE)
    await sign_in(page, "C-1001")
    await page.get_by_role("button", name="Ask the assistant").click()
    which = await ask(page, "Send 4,200 to Rakesh")
    await which.locator("li", has_text="Verma").get_by_role("button", name="Choose").click()
    preview = await answered(page, 2)
    await expect(figure(preview.locator(".card"), "payment.amount")).to_have_text("₹4,200")
    await expect(preview.locator(".card")).to_contain_text("S B I N, 0, 0 0 0, 6 9 1")

    await preview.get_by_role("button", name="Confirm").click()
    await expect((await answered(page, 3)).locator(".card")).to_have_attribute("data-state", "committed")
    assert await off_loop(Transfer.objects.filter(debit__amount=4_200_00, payee__name="Rakesh Verma").count)() == 1
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
