"""Starting the app on loopback, and using it in Chromium as a person would. The benchmarks use this too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, health, cwd=ROOT, **environment):
    process = subprocess.Popen(command, cwd=cwd, env=os.environ | environment, stdout=subprocess.DEVNULL)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            assert process.poll() is None, f"{command} ended"
            with suppress(OSError), direct.open(health, timeout=1):
                break
            time.sleep(0.1)
        yield process
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def serving(port=None, base="", **options):
    """Yields the app's address and its process."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}{base}"
    command = [sys.executable, "-m", "dtree_core", "--port", str(port), "--no-browser"]
    with running(command, f"{address}/_stcore/health", STREAMLIT_SERVER_BASE_URL_PATH=base, **options) as process:
        yield address, process


def installed_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        yield browser
        browser.close()


def new_page(browser, address, **options):
    page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options).new_page()
    page.goto(address)
    settle(page)
    return page


def settle(page):
    """Until the script has been idle for a moment."""
    page.wait_for_selector("#footer .place", state="attached", timeout=60_000)
    page.wait_for_function(
        """() => {
            const app = document.querySelector(".stApp").dataset;
            const restoring = !window.lessonKeeper?.orders?.restored;
            const idle = app.testScriptState === "notRunning" && app.testConnectionState === "CONNECTED" && !restoring;
            if (!idle || !window.idleSince) window.idleSince = performance.now();
            return performance.now() - window.idleSince > 450 && !(window.idleSince = 0);
        }""",
        timeout=120_000,
    )


def shows(page, text):
    expect(page.locator('[data-testid="stMain"]')).to_contain_text(text)


def go(page, step):
    link = page.locator("#course").get_by_role("link", name=re.compile(rf"^(\d )?{step}"))
    if not link.count():
        page.locator("#course summary").click()
    link.click()
    settle(page)


def show_table(page):
    """A wide page, a phone and a projector all put it away."""
    if not page.locator(".st-key-table-column").is_visible():
        page.locator("#footer .table-switch").click()


def choose(page, label, option):
    if label in ("Lesson", "Method"):
        show_table(page)
    box = page.get_by_role("combobox", name=label).first
    box.evaluate("box => box.scrollIntoView({ block: 'center' })")
    settle(page)  # a scroll that ends after the click would close the list
    box.click()
    page.get_by_role("option", name=option).first.click()
    settle(page)


def upload(page, name, content, label="A CSV"):
    chooser = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")
    chooser.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def download(page, label):
    with page.expect_download(timeout=60_000) as started:
        page.get_by_role("button", name=label).first.click()
    return Path(started.value.path()).read_bytes()
