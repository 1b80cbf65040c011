import os
import shutil

from tests.support.machine import lacks

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def launch(playwright):
    """The machine's own Chromium: Playwright downloads none."""
    names = [os.environ.get("FLEETLINE_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None) or lacks("Chromium on PATH")
    return await playwright.chromium.launch(executable_path=program, args=[*_OFFLINE, "--disable-gpu"])
