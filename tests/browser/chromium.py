"""Finds a Chromium for the tests. Run as a module, it installs one if there is none."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_USUAL = (
    "google-chrome",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser():
    """$ROLLBANK_BROWSER, an installed browser, or None for the one that Playwright downloads."""
    return os.environ.get("ROLLBANK_BROWSER") or next(filter(None, map(shutil.which, _USUAL)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(), args=[NO_OTHER_HOSTS])


def _is_root_on_debian():
    if sys.platform != "linux" or os.geteuid() != 0 or not Path("/etc/os-release").exists():
        return False
    return platform.freedesktop_os_release()["ID"] == "debian"


def install():
    with sync_playwright() as playwright:
        if find_browser() or Path(playwright.chromium.executable_path).exists():
            return
    print("Installing Chromium for the browser tests", flush=True)
    commands = [[sys.executable, "-m", "playwright", "install", "chromium"]]
    if _is_root_on_debian():
        commands = [["apt-get", "update", "-qq"], ["apt-get", "install", "-qqy", "chromium"]]
    if any(map(subprocess.call, commands)):
        sys.exit("No browser could be installed. Install Chrome, or set ROLLBANK_BROWSER to one.")


if __name__ == "__main__":
    install()
