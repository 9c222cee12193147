"""A stock Firefox, driven through WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

ENTER = "\ue007"
MOST_SECONDS = 60


@contextmanager
def running_firefox(program, folder):
    """Its profile and its downloads are in `folder`."""
    preferences = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        # Firefox would ask its maker's servers for news and updates.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    profile, log = folder / "profile", folder / "firefox.log"
    profile.mkdir()
    lines = [f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    flags = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"
    with log.open("w") as output:
        # As root, it refuses to run with another user's home.
        environment = os.environ | {"HOME": str(folder)}
        process = subprocess.Popen([program, *flags], stdout=output, stderr=output, env=environment)
    try:
        address = until(lambda: re.search(r"BiDi listening on (ws://\S+)\n", log.read_text()))[1]
        with connect(f"{address}/session", proxy=None, open_timeout=MOST_SECONDS) as socket:
            yield Firefox(socket, folder)
    finally:
        process.terminate()
        process.wait()


def until(find):
    """What `find` returns, as soon as that is true."""
    deadline = time.monotonic() + MOST_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "Firefox did not get there"
        time.sleep(0.05)
    return found


class Firefox:
    def __init__(self, socket, downloads):
        self.downloads = downloads
        self.messages = []
        """Scripts' errors, and all else that reached the console."""
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 800}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def open(self, report, address=""):
        # A change of the fragment alone would not load the page anew.
        for url in "about:blank", f"{report.as_uri()}#{address}":
            self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")
        until(lambda: self.evaluate("document.body.dataset.tab ?? null"))

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(JSON.stringify)",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"].get("value", "null"))

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.evaluate(f"[...{found}].map((one) => one.textContent)")

    def box(self, selector):
        found = f"document.querySelector({json.dumps(selector)})"
        return self.evaluate(f"{found}.getBoundingClientRect()")

    def click(self, selector):
        box = self.box(selector)
        self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [move, *presses])

    def type(self, selector, text):
        self.click(selector)
        kinds = "keyDown", "keyUp"
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in kinds])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(MOST_SECONDS)))["type"] == "event":
            self.messages.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]
