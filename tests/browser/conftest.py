import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import HOST, PATIENCE_MS, launch_chromium

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`));
})"""

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in this thread, which Django's ORM and `asyncio.run` both
# refuse. The package scope stops it before any test outside this folder runs.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def phones(browser, server):
    """Opens pages that share no cookies. A script error or an outside request fails the test."""
    contexts, faults = [], []

    def note_outsider(request):
        if urlsplit(request.url).hostname not in (HOST, "127.0.0.1", "localhost", None):
            faults.append(f"outside request: {request.url}")

    def open_phone(width=390, height=844, server=server, **options):
        defaults = {"base_url": f"http://{HOST}:{server.port}", "reduced_motion": "reduce"}
        if not os.environ.get("HOTSEAT_SCREENSHOTS"):
            # The layout is the same, and painting it takes a sixteenth of the pixels.
            defaults["device_scale_factor"] = 0.25
        context = browser.new_context(
            viewport={"width": width, "height": height}, **(defaults | options)
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on(
            "weberror", lambda fault: faults.append(fault.error.stack or fault.error.message)
        )
        context.on("request", note_outsider)
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []
