from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from playwright.async_api import expect

from integrations.database import off_loop
from servicing.staff.enrolment import issue_code
from tests.browser.test_review import PASSWORD
from tests.staff import app_code


async def send(page, code, button):
    await page.get_by_label("Username").fill("root")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_label("code").fill(code)
    await page.get_by_role("button", name=button).click()


async def test_an_administrator_enrols_signs_in_and_replaces_a_lost_phone(page, settings):
    settings.KESTREL_DEMO = False
    user = await off_loop(User.objects.create_superuser)("root", password=PASSWORD)
    code = await off_loop(issue_code)(user, "command line", timezone.now())
    await page.goto("/admin/")
    await send(page, "123456", "Log in")
    await expect(page.get_by_role("alert")).to_contain_text("password or code is wrong")

    await page.get_by_role("link", name="Set up your authenticator").click()
    await send(page, code, "Continue")
    key = await page.locator("#key").inner_text()
    await page.get_by_label("Code").fill(app_code(key, timezone.now()))
    await page.get_by_role("button", name="Continue").click()
    recovery = await page.locator(".k-secret li").first.inner_text()
    await page.get_by_role("link", name="I have kept them").click()
    await expect(page.get_by_role("link", name="Users")).to_be_visible()

    for code in (app_code(key, timezone.now() + timedelta(seconds=30)), recovery):
        await page.context.clear_cookies()
        await page.goto("/admin/auth/user/")
        await send(page, code, "Log in")
        await page.wait_for_url("**/admin/auth/user/")
    await expect(page.get_by_text("You used a recovery code, and have 9 left.")).to_be_visible()

    await page.get_by_role("link", name="Set up, with 9 recovery codes left").click()
    await page.get_by_role("button", name="Issue an enrolment code").click()
    code = await page.locator("#code").inner_text()
    await page.goto("/admin/")
    await page.get_by_role("link", name="Set up your authenticator").click()
    await send(page, code, "Continue")
    assert await page.locator("#key").inner_text() != key
