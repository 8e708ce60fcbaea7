"""Short forms for the browser's tests."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def top_of(page, selector):
    return page.locator(selector).first.bounding_box()["y"]
