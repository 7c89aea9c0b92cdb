"""Headless Chromium through WebDriver, on a site that is served from this machine alone."""

import base64
import contextlib
import functools
import http.server
import json
import os
import re
import subprocess
import threading
import time
import urllib.request

LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))
QUIET = [
    "--headless",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
]


@contextlib.contextmanager
def serve(folder):
    """Gives the site's address, and the list of all requests that reach it."""
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.requestline)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@contextlib.contextmanager
def chromium(downloads, *flags):
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = next(found[1] for line in driver.stdout if (found := re.search(r"successfully on port (\d+)", line)))
            # Chromium does not start as root with its sandbox.
            arguments = [*QUIET, *flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]
            options = {"args": arguments, "prefs": {"download.default_directory": str(downloads)}}
            browser = Browser(f"http://127.0.0.1:{port}/session")
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
            browser.address += "/" + browser.ask("", capabilities={"alwaysMatch": wanted})["sessionId"]
            try:
                yield browser
            finally:
                LOCAL.open(urllib.request.Request(browser.address, method="DELETE"))
        finally:
            driver.terminate()


def wait_for(find, seconds=60):
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "it did not come in time"
        time.sleep(0.1)
    return found


class Browser:
    def __init__(self, address):
        self.address = address

    def ask(self, path, **body):
        with LOCAL.open(self.address + path, json.dumps(body).encode(), timeout=60) as reply:
            return json.load(reply)["value"]

    def devtools(self, command, **parameters):
        return self.ask("/goog/cdp/execute", cmd=command, params=parameters)

    def resize(self, width, height, density=1):
        size = {"width": width, "height": height, "deviceScaleFactor": density}
        self.devtools("Emulation.setDeviceMetricsOverride", mobile=False, **size)

    def visit(self, address):
        self.ask("/url", url="about:blank")
        self.ask("/url", url=address)

    def script(self, text, *arguments):
        return self.ask("/execute/sync", script=text, args=arguments)

    def element(self, selector):
        return "/element/" + next(iter(self.ask("/element", using="css selector", value=selector).values()))

    def type_into(self, selector, text):
        self.ask(self.element(selector) + "/value", text=str(text))

    def click(self, selector):
        self.ask(self.element(selector) + "/click")

    def click_at(self, x, y, shift=False):
        """From the canvas's top left corner."""
        place = {
            "x": x,
            "y": y + self.script("return document.querySelector('main').offsetTop"),
            "modifiers": 8 * shift,
        }
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", **place)
        for kind, buttons in (("mousePressed", 1), ("mouseReleased", 0)):
            self.devtools("Input.dispatchMouseEvent", type=kind, button="left", buttons=buttons, clickCount=1, **place)

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.devtools("Input.dispatchKeyEvent", type=kind, key=key, code=key)

    def picture(self):
        """Of the whole page, as PNG."""
        return base64.b64decode(self.devtools("Page.captureScreenshot")["data"])

    def errors(self):
        """Those of the console since the last call."""
        return [entry["message"] for entry in self.ask("/se/log", type="browser") if entry["level"] == "SEVERE"]
