from contextlib import contextmanager

from django.test import Client

from tests.browser import QUIET, chromium_path


@contextmanager
def tab_that_hears(file, browser_type, site, person):
    """A signed-in tab whose microphone plays a WAV file: in a loop, unless `%noloop` follows."""
    fake = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={file}",
    ]
    (client := Client()).force_login(person)
    with browser_type.launch(executable_path=chromium_path(), args=[*QUIET, *fake]) as browser:
        context = browser.new_context(base_url=site, locale="en-GB", ignore_https_errors=True)
        session = {"name": "sessionid", "value": client.cookies["sessionid"].value, "url": site}
        context.add_cookies([session])
        yield context.new_page()
