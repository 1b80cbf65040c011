from playwright.async_api import expect

from fleetline.contracts.config import RevealConfig
from tests.dashboard.site import SECRET
from tests.dashboard.web.pages.test_values import site  # noqa: F401


async def test_values_are_edited_as_yaml_and_a_schema_error_keeps_the_text(fleet, site, sign_in):  # noqa: F811
    page = await sign_in(site, site.operator)
    await page.goto("/instances/acme/config")
    editor = page.get_by_label("Values for 1.0.0")
    saved = await editor.input_value()

    await editor.fill(f"{saved}replicas: 10\n")
    await page.get_by_role("button", name="Save", exact=True).click()
    await expect(page.get_by_role("alert")).to_contain_text("at most 9")
    await expect(editor).to_have_value(f"{saved}replicas: 10\n")

    await editor.fill(f"{saved}replicas: 3\n")
    await page.get_by_role("button", name="Save and deploy").click()
    await expect(page.get_by_text("Saved as revision 2")).to_be_visible()
    values = (await fleet.send(RevealConfig(instance="acme"))).values
    assert (values["replicas"], values["db.password"]) == ("3", SECRET)
