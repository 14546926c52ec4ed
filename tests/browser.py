"""Fixtures for tests in a real Chromium. tests/conftest.py loads them."""

import shutil

import pytest

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first is the same engine with no window around it, and takes a quarter less CPU."""


@pytest.fixture(scope="session")
def chromium(need):
    """One browser for the whole session."""
    program = need(next(filter(None, map(shutil.which, PROGRAMS)), None), "chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def open_page(chromium):
    """`open_page(url, **context_options)` gives a page with cookies and storage of its own.

    `page.requested` lists the addresses that it asked for. The test fails if `page.errors`, which gathers console
    errors and uncaught exceptions, is not empty at its end: a test that expects some checks and clears them.
    """
    pages = []

    def open_one(url, **options):
        page = chromium.new_context(**{"reduced_motion": "reduce"} | options).new_page()
        pages.append(page)
        page.errors, page.requested = [], []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(url)
        return page

    yield open_one
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
