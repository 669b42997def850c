"""The wheel, the Dockerfile, and the nginx configuration that compose.yaml uses."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from browsing import chromium, download, free_port, go, new_page, running, serving, settle, shows, upload
from gridding import type_in_cell
from packaging.requirements import Requirement
from support import CASES, ROOT

from dtree_core.render.exports import EXPORTS

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def has_compose():
    return (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )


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


def test_the_image_tries_every_export():
    assert EXPORTS.keys() <= runpy.run_path(str(ROOT / "deploy" / "try_exports.py"))["EXPECTED"].keys()


@pytest.mark.parametrize("base", ["", "/trees"])
def test_the_health_check_goes_direct(base):
    port = free_port()

    def check():
        proxy = f"http://127.0.0.1:{free_port()}"
        environment = {"http_proxy": proxy, "no_proxy": "", "STREAMLIT_SERVER_BASE_URL_PATH": base}
        return subprocess.run([sys.executable, ROOT / "deploy" / "health.py", str(port)], env=os.environ | environment)

    assert check().returncode == 1
    with serving(port, base):
        assert check().returncode == 0


def handshake(port, host, origin=None):
    """The status with which a websocket to this computer is answered, when it is asked for under another name."""
    headers = {
        "Host": host,
        "Origin": origin or f"http://{host}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
        connection.request("GET", "/_stcore/stream", headers=headers)
        return connection.getresponse().status


# Runs a module with every use of a socket for another host refused, and written down.
WATCHED = """
import os, runpy, sys

def watch(event, arguments):
    place = {"socket.connect": 1, "socket.sendto": 1, "socket.getaddrinfo": 0}.get(event)
    if place is not None and "127.0.0.1" not in str(arguments[place]):
        with open(os.environ["CALLS"], "a") as calls:
            print(event, arguments, file=calls)
        raise OSError("Refused by the test")

sys.addaudithook(watch)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""


@pytest.mark.parametrize("start", ["dtree_core --no-browser --port", "streamlit run app.py --server.port"])
def test_no_way_of_starting_calls_another_host(tmp_path, start):
    port, calls = free_port(), tmp_path / "calls"
    calls.touch()
    command = [sys.executable, "-c", WATCHED, *start.split(), str(port)]
    with running(command, f"http://127.0.0.1:{port}/_stcore/health", CALLS=str(calls)):
        assert handshake(port, "localhost", origin="http://elsewhere.test") == 403
    assert calls.read_text() == ""


def nginx(folder, port, app_ports, base):
    """The shipped configuration, with only its two addresses changed."""
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace("server app:8501;", "".join(f"server 127.0.0.1:{one};" for one in app_ports))
    paths = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}} http {{ {paths}\n{site} }}"
    )
    command = [NGINX, "-p", folder, "-e", "error.log", "-c", "nginx.conf"]
    return running(command, f"http://127.0.0.1:{port}{base}/_stcore/health")


@needs_nginx
@pytest.mark.parametrize(("listed", "answers"), [("a.test,b.test", 101), ("a.test b.test", 101), ("", 403)])
def test_the_listed_host_names_work_behind_nginx(tmp_path, listed, answers):
    port, app_port = free_port(), free_port()
    with serving(app_port, STREAMLIT_SERVER_ALLOWED_HOSTS=listed), nginx(tmp_path, port, [app_port], ""):
        statuses = [handshake(port, host) for host in ("a.test", "b.test:8080", "c.test", "localhost")]
    assert statuses == [answers, answers, 403, 101]


@needs_nginx
def test_a_shared_link_is_in_no_log(tmp_path, capfd):
    port, app_port = free_port(), free_port()

    def open_link():
        with closing(HTTPConnection("127.0.0.1", port, timeout=20)) as connection:
            connection.request("GET", "/?shared=PRIVATE", headers={"Referer": "http://a.test/?shared=PRIVATE"})
            return connection.getresponse().status

    with serving(app_port) as (_, app), nginx(tmp_path, port, [app_port], ""):
        assert open_link() == 200
        app.kill()
        app.wait()
        assert open_link() == 502
    assert "PRIVATE" not in (tmp_path / "error.log").read_text() + capfd.readouterr().err


@pytest.mark.skipif(not has_compose(), reason="Docker Compose is not installed")
def test_compose_passes_on_the_host_names_and_the_lessons(tmp_path):
    given = {"COOKIE_SECRET": "test", "STREAMLIT_SERVER_ALLOWED_HOSTS": "a,b", "DTREE_LESSONS": str(tmp_path)}
    config = subprocess.check_output(["docker", "compose", "config", "--format=json"], cwd=ROOT, env=os.environ | given)
    app = json.loads(config)["services"]["app"]
    (lessons,) = app["volumes"]
    assert app["environment"]["STREAMLIT_SERVER_ALLOWED_HOSTS"] == "a,b"
    assert (lessons["source"], lessons["target"]) == (str(tmp_path), app["environment"]["DTREE_LESSONS"])


@needs_nginx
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
