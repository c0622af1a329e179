"""Drives Chromium through its DevTools protocol alone, so that a tab can be weighed.

Playwright turns on the browser's network inspector. The inspector keeps responses in the tab's
own process, which a visitor's browser does not.
"""

import json
import re
import subprocess
import tempfile
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from typing import Any

from tornado.websocket import WebSocketClientConnection, websocket_connect

from tests.browser.chromium import NO_OTHER_HOSTS

FLAGS = (
    "--headless",
    "--no-sandbox",
    "--remote-debugging-port=0",
    "--window-size=1280,860",
    NO_OTHER_HOSTS,
)


def renderer_megabytes(processes: list[dict[str, Any]]) -> float:
    """The private memory of Chromium's largest renderer, which holds the page and its worker."""
    reports = [
        Path(f"/proc/{process['id']}/status").read_text()
        for process in processes
        if process["type"] == "renderer"
    ]
    return max(int(re.findall(r"RssAnon:\s+(\d+)", text)[0]) for text in reports) * 1024 / 1e6


class DevTools:
    """A connection to Chromium. A session stands for one tab or worker."""

    def __init__(self, socket: WebSocketClientConnection) -> None:
        self._socket = socket
        self._ids = count(1)

    async def call(self, method: str, session: str = "", **params: object) -> Any:
        """Call `method` in `session`, or else in the browser itself."""
        request = {"id": next(self._ids), "method": method, "params": params}
        await self._socket.write_message(
            json.dumps(request | {"sessionId": session} if session else request)
        )
        while True:
            answer = json.loads(await self._socket.read_message() or "")
            if answer.get("id") == request["id"]:
                if "error" in answer:
                    raise RuntimeError(f"{method}: {answer['error']}")
                return answer["result"]

    async def evaluate(self, session: str, script: str) -> Any:
        answer = await self.call(
            "Runtime.evaluate", session, expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['exceptionDetails']['exception']}")
        return answer["result"].get("value")

    async def attach(self, target: str) -> str:
        """Return a new session for the tab or worker with the id `target`."""
        attached = await self.call("Target.attachToTarget", targetId=target, flatten=True)
        return str(attached["sessionId"])

    async def new_tab(self) -> str:
        """Open a tab, and return its session."""
        target = await self.call("Target.createTarget", url="about:blank")
        return await self.attach(target["targetId"])

    async def collect_garbage(self, tab: str) -> None:
        """Collect JavaScript's garbage in the page and in its workers. Python is left alone."""
        await self.call("HeapProfiler.collectGarbage", tab)
        # A worker answers only while its tab attaches to workers by itself.
        options = {"waitForDebuggerOnStart": False, "flatten": True}
        await self.call("Target.setAutoAttach", tab, autoAttach=True, **options)
        for target in (await self.call("Target.getTargets"))["targetInfos"]:
            if target["type"] == "worker":
                worker = await self.attach(target["targetId"])
                await self.call("HeapProfiler.collectGarbage", worker)
                await self.call("Target.detachFromTarget", sessionId=worker)
        await self.call("Target.setAutoAttach", tab, autoAttach=False, **options)

    async def tab_megabytes(self) -> float:
        return renderer_megabytes((await self.call("SystemInfo.getProcessInfo"))["processInfo"])


@asynccontextmanager
async def chromium(program: str) -> AsyncIterator[DevTools]:
    """Run the browser at the path `program`, with a new profile, until the block ends."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, *FLAGS, f"--user-data-dir={profile}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
            try:
                assert browser.stderr
                endpoint = next(line.split()[-1] for line in browser.stderr if "ws://" in line)
                # Chromium would block once its log had filled the pipe.
                threading.Thread(target=browser.stderr.read, daemon=True).start()
                yield DevTools(await websocket_connect(endpoint))
            finally:
                browser.terminate()
