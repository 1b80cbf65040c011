from tests.browser.tour import PHONE, stops
from tests.dashboard.site import Site

FAULTS = """() => [
  document.documentElement.scrollWidth > innerWidth && "is wider than the screen",
  document.querySelectorAll("h1").length !== 1 && "has not one heading",
  ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((field) => !field.labels.length && !field.ariaLabel)
    .map((field) => `has no label for ${field.name}`),
  ...[...document.querySelectorAll("[id]")]
    .filter((part) => document.getElementById(part.id) !== part)
    .map((part) => `repeats the ID ${part.id}`),
].filter(Boolean)"""


async def test_every_page_fits_a_phone_and_labels_its_fields_whether_empty_full_or_failing(fleet, sign_in):
    site = await Site(fleet).start()
    page, faults = await sign_in(site, None, viewport=PHONE), []
    async for state, secret, paths in stops(site):
        await page.goto(f"/sign-in?token={secret or ''}")
        for path in paths:
            status = (await page.goto(path)).status
            faults += [f"{state} {path} {fault}" for fault in await page.evaluate(FAULTS)]
            faults += [f"{state} {path} broke"] * (status == 500)
        await page.goto("about:blank")  # Or it would follow every step of the next change.

    assert faults == []
