"""The language switch, on a phone."""

from playwright.async_api import expect

from tests.browser.portal import PHONE, answered, connected


async def test_hindi_from_signing_in_to_a_receipt_and_back(page):
    await page.set_viewport_size(PHONE)
    await page.goto("/")
    await page.get_by_role("button", name="हिंदी").click()
    await expect(page.locator("html")).to_have_attribute("lang", "hi")
    await page.get_by_label("ग्राहक आईडी, ईमेल या मोबाइल नंबर").fill("C-1001")
    await page.get_by_role("button", name="मुझे कोड भेजें").click()
    await page.get_by_label("वन-टाइम कोड").fill(await page.locator("#demo-code").inner_text())
    await page.get_by_role("button", name="साइन इन करें").click()
    await connected(page)
    await expect(page.locator("#panels")).to_contain_text("पर्सनल लोन")

    await page.get_by_role("button", name="सहायक से पूछें").click()
    await page.get_by_label("आपका संदेश").fill("agar 20000 prepay karu to kitna bachega?")
    await page.get_by_label("आपका संदेश").press("Enter")
    await answered(page, 1)
    await page.get_by_role("button", name="इसे बुक करें").first.click()
    await answered(page, 2)
    await page.get_by_role("button", name="पुष्टि करें").click()
    await expect(await answered(page, 3)).to_contain_text("बुक हो गया है")
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await page.get_by_role("button", name="English").click()
    await expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    await expect(page.locator("#turn-3")).to_have_attribute("lang", "hi")
    await expect(page.locator("#turn-3")).to_contain_text("रसीद")
