"""Starting the app. Its other settings are in .streamlit/config.toml, beside app.py."""

import ipaddress
import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

from dtree_core.classroom.library import FOLDER_VARIABLE, library
from dtree_core.common.errors import InputError
from dtree_core.common.paths import SITE
from dtree_core.render import text


def serve(host: str, port: int, lessons: str | None, open_browser: bool) -> None:
    if lessons:
        if not Path(lessons).is_dir():
            raise InputError(f"There is no folder {lessons}.")
        os.environ[FOLDER_VARIABLE] = str(Path(lessons).resolve())
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            address = ipaddress.ip_address(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        reason = str(error).partition(" (while")[0].rpartition("] ")[2]
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host.") from None

    flags = [f"--server.address={host}", f"--server.port={port}"]
    shown = "localhost" if address.is_unspecified else host
    flags.append(f"--browser.serverAddress={shown}")
    flags += [f"--server.allowedHosts={name}" for name in _allowed_hosts(host, address.is_loopback)]
    if os.environ.get(FOLDER_VARIABLE):
        for problem in library().problems:
            print(f"dtree: {text.printable(problem)}", file=sys.stderr)
    if open_browser:
        threading.Thread(target=_open_when_ready, args=(shown, port), daemon=True).start()

    from streamlit.web import cli

    call_no_other_host()
    cli.main(["run", str(SITE / "app.py"), *flags], prog_name="dtree")


def call_no_other_host() -> None:
    """Before refusing a connection from another site's page, Streamlit would ask a third for our public address."""
    from streamlit import net_util

    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


def _allowed_hosts(host: str, is_loopback: bool) -> list[str]:
    """The names that the app answers to. Refusing others stops a hostile page from reaching it by DNS rebinding."""
    listed = os.environ.get("STREAMLIT_SERVER_ALLOWED_HOSTS", "").replace(",", " ").split()
    if not listed and not is_loopback:
        return ["*"]  # on a network, people use names that we cannot know
    return [*listed, host, "localhost", "127.0.0.1"]


def _open_when_ready(host: str, port: int) -> None:
    for _ in range(300):
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            time.sleep(0.1)
        else:
            webbrowser.open(f"http://{f'[{host}]' if ':' in host else host}:{port}")
            return
