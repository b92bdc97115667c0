from playwright.async_api import expect

from tests.browser.portal import PHONE, figure, type_in


async def test_a_visitor_compares_loans_on_a_phone(page):
    await page.set_viewport_size(PHONE)
    await page.goto("/")
    await page.get_by_role("link", name="Try the loan calculator").click()
    await type_in(page, "10 lakh home loan at 12, 11 or 10% for 4 years")
    await expect(page.locator("#turn-1 .scenarios")).to_be_visible()
    await type_in(page, "and 5 years?")

    card = page.locator("#turn-2 .card")
    await expect(figure(card, "scenario.emi")).to_have_text("₹22,244.45")
    await expect(page.locator("#turn-2 .said")).to_be_in_viewport()
    await expect(card.locator(".chart .line")).to_have_count(3)
    assert await page.locator("#scroller").evaluate("each => each.scrollWidth <= each.clientWidth")

    await figure(card, "scenario.emi").click()
    await expect(page.get_by_role("dialog")).to_contain_text("reducing balance")
    await page.get_by_role("button", name="Close").click()
    async with page.expect_download() as started:
        await card.get_by_role("link", name="Download the schedule").click()
    assert len((await (await started.value).path()).read_text().splitlines()) == 1 + 3 * 60

    await page.get_by_role("button", name="Start again").click()
    await page.get_by_role("button", name="fixed and floating").click()
    await expect(page.locator("#turn-1 .reply")).to_contain_text("follows a benchmark")
