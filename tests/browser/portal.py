"""What a customer does in the portal."""

from playwright.async_api import expect

PHONE = {"width": 360, "height": 740}


async def sign_in(page, customer_id):
    await page.goto("/")
    await page.get_by_label("Customer ID, email or mobile number").fill(customer_id)
    await page.get_by_role("button", name="Send me a code").click()
    await page.get_by_label("One-time code").fill(await page.locator("#demo-code").inner_text())
    await page.get_by_role("button", name="Sign in").click()
    await connected(page)


async def connected(page):
    await expect(page.locator("#portal")).to_have_attribute("data-connected", "true")


async def type_in(page, message):
    await page.get_by_label("Your message").fill(message)
    await page.get_by_label("Your message").press("Enter")


async def answered(page, number):
    turn = page.locator(f"#turn-{number}")
    await expect(turn).to_have_attribute("data-state", "finished")
    await expect(page.locator("#portal")).to_have_attribute("data-busy", "false")
    return turn


async def ask(page, message):
    number = await page.locator(".turn").count() + 1
    await type_in(page, message)
    return await answered(page, number)


def figure(within, role):
    return within.locator(f'.figure[data-role="{role}"]').first
