"""A borrower sees what to do next, disputes a technical bounce, and has the charge back."""

from playwright.async_api import expect

from integrations.database import off_loop
from integrations.simulated.models import BounceDispute
from tests.browser.portal import PHONE, answered, ask, figure, sign_in


async def test_a_bounce_is_disputed_from_the_next_steps(page):
    await page.set_viewport_size(PHONE)
    await sign_in(page, "C-1001")
    panels = page.locator("#panels")
    await panels.get_by_role("button", name="Dispute the charge").click()
    preview = await answered(page, 1)
    await expect(figure(preview, "bounce.reversal")).to_have_text("₹590")
    assert not await off_loop(BounceDispute.objects.exists)()

    await preview.get_by_role("button", name="Confirm").click()
    receipt = await answered(page, 2)
    dispute = await off_loop(BounceDispute.objects.get)()
    assert dispute.reversal == 590_00
    await expect(receipt).to_contain_text(dispute.request_id)
    await expect(panels).to_contain_text(dispute.request_id)
    await expect(panels).not_to_contain_text("Get a bounce charge back")

    timeline = await ask(page, "Show my failed payments")
    await expect(figure(timeline, "bounce.reversed")).to_have_text("₹590")
    await expect(timeline.get_by_role("button", name="Dispute this")).to_have_count(0)
    assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
