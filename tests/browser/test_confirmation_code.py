"""A large transfer on a phone, from a code in the wrong place to the receipt."""

from playwright.async_api import expect

from tests.browser.portal import PHONE, answered, ask, sign_in
from tests.codes import other_than


async def test_the_code_goes_into_the_card_and_nowhere_else(page):
    pushed = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: pushed.append(frame)))
    await sign_in(page, "C-1001")
    turn = await ask(page, "Send 30000 to Meena")
    await page.set_viewport_size(PHONE)
    await expect(turn.locator("[data-demo-code]")).to_be_visible()
    first = await turn.locator("[data-demo-code] b").inner_text()

    await page.get_by_label("Your message").fill(f"it is {first}")
    assert first not in await page.evaluate("JSON.stringify(sessionStorage)")
    turn = await ask(page, first)
    await expect(turn).to_contain_text("Type it into the confirmation card")

    await page.get_by_label("One-time code from your email").fill(other_than(first))
    await page.get_by_role("button", name="Confirm").click()
    turn = await answered(page, 3)
    await expect(turn).to_contain_text("That code is not right. Tries left: 2.")
    await turn.get_by_role("button", name="Send a new code").click()
    await expect(turn.get_by_role("status")).to_contain_text("new code")
    second = await turn.locator("[data-demo-code] b").inner_text()
    await turn.get_by_label("One-time code from your email").fill(second)
    await turn.get_by_label("One-time code from your email").press("Enter")

    await expect((await answered(page, 4)).locator(".card")).to_have_attribute("data-state", "committed")
    assert not [frame for frame in pushed if first in frame or second in frame]
