"""A borrower downloads a document from the chat, and another from the loan's panel."""

from playwright.async_api import expect

from tests.browser.portal import ask, figure, sign_in
from tests.servicing.documents.reading import text_of


async def downloaded(page, control):
    async with page.expect_download() as started:
        await control.click()
    download = await started.value
    return download.suggested_filename, text_of((await download.path()).read_bytes())


async def test_a_borrower_downloads_documents(page):
    await sign_in(page, "C-1001")
    answer = await ask(page, "I need my interest certificate for last year")
    interest = await figure(answer, "document.interest_paid").inner_text()
    name, text = await downloaded(page, answer.get_by_role("link", name="Download PDF"))
    assert name == "interest-certificate-PL-1001-2025-26.pdf"
    assert f"paid {interest} in interest" in text
    # The download must not have cost the page its socket.
    await expect(await ask(page, "What is my EMI?")).to_contain_text("₹")

    await page.locator("#panels").get_by_role("link", name="Documents").click()
    await expect(page.get_by_role("region", name="Issued earlier")).to_contain_text("Interest certificate 2025-26")
    name, text = await downloaded(page, page.get_by_role("button", name="Download: Statement of account"))
    assert name == "statement-PL-1001-2026-10-05.pdf"
    assert "Priya Deshmukh" in text
