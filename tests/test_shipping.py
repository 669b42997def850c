"""The wheel, the Dockerfile, and the nginx configuration that compose.yaml uses."""

import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from browsing import chromium, download, free_port, go, new_page, running, serving, settle, shows, type_in_cell, upload
from packaging.requirements import Requirement
from support import CASES, ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def test_the_wheel_claims_one_name_and_serves_from_any_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if ".dist-info" not in name} == {"dtree_core"}
        wheel.extractall(tmp_path / "installed")
    with serving(cwd=tmp_path, PYTHONPATH=str(tmp_path / "installed")) as (address, _), chromium() as browser:
        shows(new_page(browser, f"{address}/Classify?lesson=red_green"), "15 ≤ 9 is false")


def test_the_dockerfile_passes_hadolint():
    lint = subprocess.run([Path(sys.executable).with_name("hadolint"), ROOT / "Dockerfile"], capture_output=True)
    assert (lint.returncode, lint.stdout) == (0, b"")


def requirements(name):
    return [Requirement(line) for line in (ROOT / name).read_text().splitlines() if not line.startswith("#")]


def test_every_dependency_is_pinned_for_the_image():
    pinned = {pin.name: next(iter(pin.specifier)).version for pin in requirements("constraints.txt")}
    for needed in requirements("requirements.txt"):
        if not needed.marker or needed.marker.evaluate({"sys_platform": "linux"}):
            assert pinned[needed.name] in needed.specifier


def nginx(folder, port, app_ports, base):
    """The shipped configuration, with only its two addresses changed."""
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace("server app:8501;", "".join(f"server 127.0.0.1:{one};" for one in app_ports))
    paths = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {paths}\n{site} }}"
    )
    command = [NGINX, "-p", folder, "-e", "error.log", "-c", "nginx.conf"]
    return running(command, f"http://127.0.0.1:{port}{base}/_stcore/health")


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize("base", ["", "/trees"])
def test_learners_carry_on_when_their_process_is_ended(tmp_path, base):
    port, app_ports = free_port(), [free_port(), free_port()]
    with ExitStack() as stack:
        first, second = (
            stack.enter_context(serving(one, base, STREAMLIT_SERVER_COOKIE_SECRET="test"))[1] for one in app_ports
        )
        stack.enter_context(nginx(tmp_path, port, app_ports, base))
        page = new_page(stack.enter_context(chromium()), f"http://127.0.0.1:{port}{base}/Dataset")
        upload(page, "scores.csv", (CASES / "awkward" / "two_edits.csv").read_bytes())
        shows(page, "5 rows")
        settle(page)
        type_in_cell(page, 2, 2, "pass")
        shows(page, "score ≤ 35 to ≤ 25")
        assert b"30,pass" in download(page, "Download this table")
        page.get_by_role("button", name="Share").click()
        assert f":{port}{base}/Dataset?shared=" in page.get_by_test_id("stPopoverBody").locator("code").inner_text()
        page.keyboard.press("Escape")
        settle(page)

        # Only the learner's own process serves their download, which shows which of the two it is.
        with page.expect_download() as started:
            page.get_by_role("button", name="Download this table").click()
        (own,) = (
            process
            for process, one in zip((first, second), app_ports, strict=True)
            if page.request.get(started.value.url.replace(f":{port}/", f":{one}/")).ok
        )
        own.kill()
        page.wait_for_function("!document.body.innerText.includes('The root moved')")  # a new session has no last edit
        settle(page)
        type_in_cell(page, 2, 1, "pass")
        shows(page, "score ≤ 25 to ≤ 15")
        assert b"20,pass\n30,pass" in download(page, "Download this table")
        upload(page, "km.csv", (CASES / "awkward" / "delete_then_add.csv").read_bytes())
        shows(page, "The target is “mode”")
        go(page, "Root")
        shows(page, "(2 + 6) ÷ 2 = 4")
