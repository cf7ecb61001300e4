"""Chromium and Firefox behind the same few methods, for the tests of the site.

Playwright drives only its own build of Firefox, so the system's is driven by WebDriver BiDi.
"""

import json
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager

import pytest
from websocket import create_connection

PATIENCE = 120  # seconds: generous, since no test here is about speed
KEYS = {"ArrowLeft": "\ue012", "ArrowRight": "\ue014", "Home": "\ue011"}
PREFERENCES = {
    "network.dns.disabled": True,
    # The rest spare it processes and work that the tests do not need.
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.sessionhistory.max_total_viewers": 0,
    "browser.translations.enable": False,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "javascript.options.ion": False,
    "places.history.enabled": False,
}


def wait_for(condition, what):
    for _ in range(PATIENCE * 20):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail(f"waited in vain for {what}")


class Reader:
    def visit(self, url, width=1280):
        self.resize(width, 800)
        self.go(url)
        self.settle()

    def settle(self):
        self.js(
            "document.fonts.ready.then(() => new Promise(done => "
            "requestAnimationFrame(() => requestAnimationFrame(() => done(true)))))"
        )

    def until(self, script):
        return wait_for(lambda: self.js(script), script)

    def click(self, selector):
        """Click with the mouse, once the element has stopped moving and nothing covers it."""
        self.click_at(
            *self.until(f"""(async () => {{
                const target = document.querySelector({json.dumps(selector)});
                if (!target) return null;
                target.scrollIntoView({{ block: "center", behavior: "instant" }});
                const before = target.getClientRects()[0];
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                const box = target.getClientRects()[0];
                if (!box || box.x !== before?.x || box.y !== before.y) return null;
                const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
                return target.contains(document.elementFromPoint(...point)) && point;
            }})()""")
        )


class Chromium(Reader):
    def __init__(self, page):
        self.go, self.js, self.pdf = page.goto, page.evaluate, lambda: page.pdf(format="A4")
        self.click_at, self.press = page.mouse.click, page.keyboard.press
        self.resize = lambda x, y: page.set_viewport_size({"width": x, "height": y})


class Firefox(Reader):
    def __init__(self, socket):
        self._socket, self._sent = socket, 0
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != self._sent:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def _in_tab(self, method, **params):
        return self._send(method, context=self._tab, **params)

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._in_tab("input.performActions", actions=[source])

    def go(self, url):
        self._in_tab("browsingContext.navigate", url=url, wait="complete")

    def js(self, script):
        reply = self._send(
            "script.evaluate",
            expression=f"Promise.resolve({script}).then(value => JSON.stringify(value ?? null))",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return json.loads(reply["result"]["value"])

    def resize(self, width, height):
        self._in_tab("browsingContext.setViewport", viewport={"width": width, "height": height})

    def click_at(self, x, y):
        buttons = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *buttons)

    def press(self, key):
        self._act("key", *({"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")))

    def pdf(self):
        printed = self._in_tab("browsingContext.print", page={"width": 21, "height": 29.7})
        return b64decode(printed["data"])


@contextmanager
def firefox(command, profile):
    settings = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(settings), encoding="utf-8")
    process = subprocess.Popen(
        [command, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        file = profile / "WebDriverBiDiServer.json"
        about = json.loads(wait_for(lambda: file.exists() and file.read_bytes(), "Firefox"))
        address = f"ws://{about['ws_host']}:{about['ws_port']}/session"
        yield Firefox(create_connection(address, PATIENCE, suppress_origin=True))
    finally:
        process.terminate()
        process.wait()
