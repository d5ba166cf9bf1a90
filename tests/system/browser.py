"""Headless Chromium, driven over its debugging pipe."""
import base64
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from common import FolderTest


class Browser:
    def __init__(self) -> None:
        program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
        if not program:
            raise RuntimeError("Chromium is not on PATH")
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--remote-debugging-pipe",
            "--window-size=1440,940",
            f"--user-data-dir={self.profile.name}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        # The pipe is descriptors 3 and 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$0" "$@" 3<&0 4>&1 >/dev/null 2>&1', program, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self.unread, self.calls = b"", 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in ("Runtime", "Network", "Page"):
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.process.communicate(json.dumps({"id": 0, "method": "Browser.close"}).encode() + b"\0", timeout=60)
        self.profile.cleanup()

    def call(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.calls += 1
        self.process.stdin.write(
            json.dumps({"id": self.calls, "method": method, "params": params} | self.session).encode() + b"\0"
        )
        while True:
            while b"\0" not in self.unread:
                more = self.process.stdout.read(1 << 20)
                if not more:
                    raise RuntimeError("Chromium has exited")
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") != self.calls:
                self.events.append(message)
            elif "error" in message:
                raise RuntimeError(message["error"])
            else:
                return message["result"]

    def value(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def wait_for(self, expression: str) -> None:
        deadline = time.monotonic() + 30
        while not self.value(expression):
            if time.monotonic() > deadline:
                raise AssertionError(f"never came true: {expression}")
            time.sleep(0.02)

    def open(self, address: str) -> None:
        self.call("Page.navigate", url="about:blank")
        self.events.clear()
        self.call("Page.navigate", url=address)
        self.wait_for("location.protocol === 'file:' && document.readyState === 'complete'")

    def press(self, *keys: str, shift: bool = False) -> None:
        for key in keys:
            self.call(
                "Input.dispatchKeyEvent",
                type="keyDown",
                key=key,
                text=key if len(key) == 1 else "",
                modifiers=8 * shift,
            )
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def mouse(self, action: str, x: float, y: float, held: bool = False) -> None:
        self.call(
            "Input.dispatchMouseEvent",
            type=f"mouse{action}",
            x=x,
            y=y,
            button="left" if held else "none",
            clickCount=int(held),
        )

    def click(self, selector: str, across: float = 0.5) -> None:
        """With the mouse, so that whatever covers the element gets the click instead."""
        found = f"document.querySelector({json.dumps(selector)})"
        box = self.value(f"{found}.scrollIntoView({{block: 'center'}}), {found}.getBoundingClientRect().toJSON()")
        for action in ("Pressed", "Released"):
            self.mouse(action, box["x"] + across * box["width"], box["y"] + box["height"] / 2, held=True)

    def touch(self, *steps: Sequence[tuple[float, float]]) -> None:
        """Each step has the places of all the fingers, which are lifted after the last."""
        for index, places in enumerate([*steps, ()]):
            kind = "touchStart" if index == 0 else "touchMove" if places else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def box(self, selector: str) -> Any:
        return self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def texts(self, selector: str) -> Any:
        """Of the elements that can be seen."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{found}.filter((node) => node.checkVisibility()).map((node) => node.textContent)")

    def assert_quiet(self) -> None:
        """The page has thrown nothing, and has asked nothing of the network."""
        self.value("0")
        thrown = [e for e in self.events if e["method"] == "Runtime.exceptionThrown"]
        asked = [e["params"]["request"]["url"] for e in self.events if e["method"] == "Network.requestWillBeSent"]
        remote = [url for url in asked if not url.startswith(("file:", "data:", "about:"))]
        if thrown or remote:
            raise AssertionError(f"{thrown} {remote}")

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


class BrowserTest(FolderTest):
    """Its tests share one browser, and each must leave it quiet."""

    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def use_phone(self, width: int = 375, height: int = 667) -> None:
        call = self.browser.call
        call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=True)
        call("Emulation.setTouchEmulationEnabled", enabled=True)
        self.addCleanup(call, "Emulation.setTouchEmulationEnabled", enabled=False)
        self.addCleanup(call, "Emulation.clearDeviceMetricsOverride")

    def tearDown(self) -> None:
        self.browser.assert_quiet()
