"""What a person does on the league's pages."""

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
NAME = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def send_file(page, data):
    page.locator("[type=file]").set_input_files({"name": "bot.py", "mimeType": "text/plain", "buffer": data})
    press(page, "Check and submit")
