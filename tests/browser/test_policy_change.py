"""An author and an approver lengthen the lock-in, while a borrower's chat stays open."""

from django.utils import timezone
from playwright.async_api import expect

from integrations.database import off_loop
from servicing.policy_impact.runs import work
from tests.browser.portal import PHONE, ask, connected, sign_in
from tests.browser.test_review import sign_in_as_staff

QUESTION = "Can I prepay 50,000?"
LOCK_IN = "Lock-in on fixed-rate loans (EMIs paid)"


async def clause_behind(page, number):
    await page.locator(f'#turn-{number} [data-opens$="POL-PL-001"]').first.click()
    return page.get_by_role("dialog")


async def test_a_longer_lock_in_reaches_the_borrowers_next_answer(context):
    staff, borrower = await context.new_page(), await context.new_page()
    await sign_in(borrower, "C-1004")
    await expect((await ask(borrower, QUESTION)).locator(".reply")).to_contain_text("3 January 2027")

    await sign_in_as_staff(staff, "policy.author")
    await staff.get_by_role("link", name="Draft a change").click()
    await staff.get_by_label("Why is the policy changing?").fill("Match our cost of funds")
    await staff.get_by_label(LOCK_IN).fill("9")
    await staff.get_by_role("button", name="Add a slab").click()
    await staff.get_by_label("Up to EMIs paid").last.fill("30")
    await staff.get_by_label("Charge (%)", exact=True).last.fill("1")
    await staff.get_by_role("button", name="Save and review").click()
    await expect(staff.locator("#field-foreclosure_slabs")).to_contain_text("Slabs overlap")
    await expect(staff.get_by_label(LOCK_IN)).to_have_value("9")
    await staff.get_by_role("button", name="Remove").last.click()
    await staff.get_by_role("button", name="Save and review").click()
    await expect(staff.locator("#clauses del")).to_have_text(["6"])
    await expect(staff.locator("#clauses ins")).to_have_text(["9"])
    await staff.get_by_role("button", name="Submit for approval").click()
    await expect(staff.get_by_text("Waiting for approval")).to_be_visible()

    # The second person has a browser of their own.
    other = await context.browser.new_context(base_url=staff.url.partition("/admin/")[0])
    staff = await other.new_page()
    await sign_in_as_staff(staff, "policy.approver")
    await expect(staff.locator("#policy-drafts")).to_contain_text("1 waits for you")
    await staff.locator("#policy-drafts").get_by_role("link", name="Draft ").last.click()
    # This server has no worker.
    while await off_loop(work)(timezone.now()):
        pass
    await expect(staff.locator("#impact")).to_contain_text("PL-1004")
    await staff.get_by_role("button", name="Approve and publish").click()
    await expect(staff.get_by_text("Published version 2")).to_be_visible()

    await expect((await ask(borrower, QUESTION)).locator(".reply")).to_contain_text("3 April 2027")
    await borrower.reload()
    await connected(borrower)
    await expect(await clause_behind(borrower, 2)).to_contain_text("paid 9 EMIs")
    await borrower.keyboard.press("Escape")
    old = await clause_behind(borrower, 1)
    await expect(old).to_contain_text("paid 6 EMIs")

    await old.get_by_role("link", name="Read it in today's policy").click()
    await borrower.set_viewport_size(PHONE)
    await expect(borrower.locator("#POL-PL-001")).to_contain_text("paid 9 EMIs")
    await borrower.get_by_role("button", name="हिंदी").click()
    await expect(borrower.get_by_role("heading", level=1)).to_have_text("हमारी नीतियाँ")
    assert await borrower.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
