"""A customer and a member of support, side by side."""

from playwright.async_api import expect

from tests.browser.portal import answered, ask, connected, sign_in
from tests.browser.test_review import sign_in_as_staff

REPLY = "Hello, I can see the <b>bounce</b> charge.\nLet me look into it."


async def test_a_hand_off_and_its_hand_back(context):
    support, customer = await context.new_page(), await context.new_page()
    await sign_in_as_staff(support, "support")
    await support.get_by_role("link", name="Open the live queue").click()
    await support.get_by_role("button", name="Go on duty").click()
    await expect(support.get_by_text("You are on duty")).to_be_visible()

    await sign_in(customer, "C-1001")
    await ask(customer, "What is my interest rate?")
    await customer.get_by_role("button", name="Talk to a person").click()
    card = (await answered(customer, 2)).locator(".card")
    await expect(card).to_contain_text("In the queue")
    await expect(support.locator("#waiting")).to_contain_text("Asked for a person")
    await expect(support.locator("#waiting")).to_contain_text("11.5%")

    await support.get_by_role("button", name="Take C-1001").click()
    await support.get_by_label("Your reply").fill(REPLY)
    await support.get_by_label("Your reply").press("Enter")
    await expect(customer.locator(".person-words")).to_have_text(REPLY)
    await expect(customer.get_by_text("A person is with you", exact=True)).to_be_visible()
    await expect(support.get_by_label("Your reply")).to_have_value("")

    await expect((await ask(customer, "Thanks. What is my balance?")).locator(".reply")).to_have_count(0)
    await expect(support.locator(".k-transcript")).to_contain_text("Thanks. What is my balance?")
    await customer.reload()
    await connected(customer)
    await expect(customer.locator(".person-words")).to_have_text(REPLY)

    await support.get_by_role("button", name="Hand back to the assistant").click()
    await expect(customer.locator(".notice").last).to_contain_text("You are back with Kestrel, the AI assistant.")
    await expect(card).to_contain_text("Ended")
    await expect((await ask(customer, "What is my balance?")).locator(".reply")).to_contain_text("outstanding")
