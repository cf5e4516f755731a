"""WebKit and Firefox as Debian ships them, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx

from tests.browser.helpers import HOST
from tests.servers import free_port, is_listening, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# GLib answers this name itself, with loopback. The last dot keeps it from being a secure context.
HOSTS = {"webkit": "party.localhost.", "firefox": HOST}


@contextmanager
def _running(command, port, folder, **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command,
            env=inherited | {"HOME": str(folder), **environment},
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        wait_until(lambda: is_listening(port), 120)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


@contextmanager
def webkit(folder):
    """Gives a function that sends one command."""
    port = free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    command = [*screen, "dbus-run-session", "WebKitWebDriver", f"--port={port}"]
    routes = {
        "Navigate": "url",
        "ExecuteScript": "execute/sync",
        "ElementClick": "element/{id}/click",
        "ElementSendKeys": "element/{id}/value",
        "SetWindowRect": "window/rect",
    }
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)

    def post(path, body):
        response = client.post(path, json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    # Without a graphics card, compositing is the slowest part.
    with (
        _running(command, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1"),
        client,
    ):
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield lambda name, **body: post(f"/session/{session}/{routes[name].format(**body)}", body)


@contextmanager
def firefox(folder):
    """Gives a function that sends one command."""
    port = free_port()
    preferences = {
        "marionette.port": port,
        "network.dns.localDomains": HOST,
        "network.proxy.type": 0,
        "dom.security.https_first": False,
        "ui.prefersReducedMotion": 1,
        "fission.autostart": False,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    program = shutil.which("firefox-esr") or "firefox"
    command = [program, "--headless", "--marionette", "--profile", str(folder)]
    with (
        _running(command, port, folder),
        socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(name, **body):
            message = json.dumps([0, 0, f"WebDriver:{name}", body]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert error is None, error
            return (result or {}).get("value")

        receive()
        send("NewSession")
        yield send


FIND = """const [selector, words] = arguments;
// The guard against double taps takes the pointer from a control for a moment.
const isReady = (node) => node.getClientRects().length && node.textContent.includes(words)
  && getComputedStyle(node).pointerEvents !== "none";
if (document.readyState !== "complete") return null;
return [...document.querySelectorAll(selector)].find(isReady) || null;"""


class Page:
    def __init__(self, send, base_url):
        self.send, self.base_url = send, base_url

    def goto(self, path):
        self.send("Navigate", url=self.base_url + path)

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments)

    def find(self, selector, words=""):
        """The first such element that shows, once there is one."""
        try:
            return wait_until(lambda: self.run(FIND, selector, words), 60)
        except AssertionError as error:
            error.add_note(f"{selector} {words}: {self.run('return document.body.innerText')}")
            raise

    def click(self, selector, words=""):
        """One real click, which is never tried again."""
        self.send("ElementClick", id=self.find(selector, words)[ELEMENT])

    def type(self, selector, text):
        field = self.find(selector)
        self.run("arguments[0].value = ''", field)
        self.send("ElementSendKeys", id=field[ELEMENT], text=text)
