"""A reader of a published page, in a real browser whose network is off."""

import re
import shutil
from contextlib import contextmanager

import pytest

from run import BROWSERS

SIZES = {"phone": (360, 740), "tablet": (820, 1180), "laptop": (1280, 720)}


@contextmanager
def chromium():
    """`scripts/run.py test --all` installs both on Linux, where their absence is a failure."""
    playwright = pytest.importorskip("playwright.sync_api", reason="it is installed only on Linux")
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    assert program, "Chromium is missing. `python3 scripts/run.py test --all` installs it."
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@contextmanager
def reading(browser, path, size="laptop", address="", **options):
    """Nothing may be loaded, refused or thrown while the page is read."""
    width, height = SIZES[size]
    context = browser.new_context(
        viewport={"width": width, "height": height},
        has_touch=size != "laptop",
        offline=True,
        **options,
    )
    page, problems = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: problems.append(message.text))
    own = re.compile(f"{re.escape(path.as_uri())}|data:")
    page.on("request", lambda request: own.match(request.url) or problems.append(request.url))
    page.goto(f"{path.as_uri()}#{address}")
    yield page
    context.close()
    assert problems == []


def swipe(page, across):
    """From the middle of the screen, with one finger."""
    session, size = page.context.new_cdp_session(page), page.viewport_size
    x, y = size["width"] / 2, size["height"] / 2
    for kind, shift in (("touchStart", 0), ("touchMove", across / 2), ("touchMove", across)):
        touch = [{"x": x + shift, "y": y}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def sideways(page):
    """How far the page could be scrolled to the side."""
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")
