import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import HOST, PATIENCE_MS, launch_chromium

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`CSP: ${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`));
});
// In the page, since telling the test of every request costs more than the requests do.
new PerformanceObserver((list) => {
  for (const { name } of list.getEntries())
    if (new URL(name).hostname !== location.hostname) reportError(new Error(`outside: ${name}`));
}).observe({ type: "resource" });"""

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
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []
