"""From a borrower's sign-in to the page on which compliance reads what they were told."""

from django.contrib.auth.models import User
from playwright.async_api import expect

from actions.models import PendingAction
from audit.models import Event
from integrations.database import off_loop
from tests.browser.portal import answered, ask, figure, sign_in
from tests.browser.test_story import QUESTION

PASSWORD = "a phrase for this test"


async def sign_in_as_staff(page, username):
    user = await off_loop(User.objects.get)(username=username)
    user.set_password(PASSWORD)
    await off_loop(user.save)()
    await page.goto("/admin/login/")
    await page.get_by_label("Username").fill(username)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_role("button", name="Log in").click()


async def test_compliance_opens_the_turn_behind_a_booked_prepayment(page):
    await sign_in(page, "C-1001")
    answer = await ask(page, QUESTION)
    saving = await figure(answer, "prepayment.keep_emi.interest_saved").inner_text()
    await answer.get_by_role("button", name="Book this").first.click()
    await (await answered(page, 2)).get_by_role("button", name="Confirm").click()
    await expect((await answered(page, 3)).locator(".card")).to_have_attribute("data-state", "committed")
    reference = (await off_loop(PendingAction.objects.get)()).reference

    await sign_in_as_staff(page, "compliance")
    await page.get_by_label("Customer id, mobile or email").fill("c-1001")
    await page.get_by_role("button", name="Find").click()
    await page.locator("#result_list").get_by_role("link", name="C-1001").click()
    await page.get_by_role("link", name="Open turn 1").click()

    await expect(page.locator("#exchange")).to_contain_text(QUESTION)
    await expect(page.locator("#guard")).to_contain_text("Every sentence passed")
    for words in ("explain_emi_change", "simulate_prepayment", "₹50,000"):
        await expect(page.locator("#calls")).to_contain_text(words)
    await expect(page.locator("#citations")).to_contain_text("floating-rate loan")
    await expect(page.get_by_role("link", name="Version 1")).to_be_visible()

    await page.locator("#exchange").get_by_role("link", name=saving).click()
    await expect(page.locator("tr:target")).to_be_in_viewport()
    await expect(page.locator("tr:target")).to_contain_text("Interest saved")
    await expect(page.locator("tr:target")).to_contain_text(saving)

    await page.get_by_role("button", name="Replay").click()
    await expect(page.locator("#conclusion")).to_contain_text("matches what the customer saw")
    await expect(page.locator("#figure")).to_contain_text(saving)
    await page.get_by_role("link", name="Back to the turn").click()

    await page.get_by_role("link", name="Next").click()
    await expect(page.locator("#actions")).to_contain_text(reference)
    await page.locator("#actions").get_by_role("link").click()
    await expect(page.locator("#progress")).to_contain_text("pressed Confirm")

    reads = Event.objects.filter(chain="customer:C-1001", kind="staff.viewed", actor="compliance").order_by("sequence")
    assert [event.data["page"] for event in await off_loop(list)(reads)] == [
        "conversation",
        "turn",
        "turn",
        "turn",
        "action",
    ]
