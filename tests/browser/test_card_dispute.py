"""On a phone, a cardholder finds a duplicate charge and disputes it."""

from playwright.async_api import expect

from integrations.database import off_loop
from integrations.simulated.models import CardDispute
from tests.browser.portal import PHONE, answered, ask, figure, sign_in


async def test_a_duplicate_charge_is_disputed_once(page):
    await page.set_viewport_size(PHONE)
    await sign_in(page, "C-1003")
    panels = page.locator("#panels")
    await expect(figure(panels, "card.balance")).to_have_text("₹25,206.27")

    await page.get_by_role("button", name="Ask the assistant").click()
    found = await ask(page, "I think my card was charged twice")
    await expect(found.locator(".suspect")).to_contain_text("Saffron Courtyard")
    await expect(found.locator(".charges")).to_contain_text("like a subscription")
    await found.get_by_role("button", name="Dispute Saffron Courtyard").click()
    preview = await answered(page, 2)
    await expect(figure(preview, "dispute.provisional_credit")).to_have_text("₹2,840")
    assert not await off_loop(CardDispute.objects.exists)()

    await preview.get_by_role("button", name="Confirm").click()
    receipt = await answered(page, 3)
    await expect(receipt.locator(".card")).to_have_attribute("data-state", "committed")
    await expect(figure(panels, "card.balance")).to_have_text("₹22,366.27")

    await found.get_by_role("button", name="Dispute Saffron Courtyard").click()
    await expect(await answered(page, 4)).to_contain_text("already a dispute")
    dispute = await off_loop(CardDispute.objects.get)()
    await expect(panels).to_contain_text(dispute.reference)
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
