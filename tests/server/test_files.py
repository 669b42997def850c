"""What a first visit costs, and how files are kept, however the app is started."""

import gzip
import re
import sys
import urllib.request

import pytest
from browsing import chromium, free_port, running, settle

from dtree_core.server.files import our_files, our_folder

COMMANDS = {
    "dtree": ["dtree_core", "--no-browser", "--port"],
    "streamlit run": ["streamlit", "run", "app.py", "--server.port"],
}


@pytest.fixture(scope="module", params=[("dtree", "/a/b"), ("streamlit run", "")], ids=lambda pair: pair[0])
def address(request):
    command, base = request.param
    port = free_port()
    address = f"http://127.0.0.1:{port}{base}"
    command = [sys.executable, "-m", *COMMANDS[command], str(port)]
    with running(command, f"{address}/_stcore/health", STREAMLIT_SERVER_BASE_URL_PATH=base):
        yield address


def get(url, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, headers=headers)) as response:
        return response.headers, response.read()


def test_a_file_is_compressed_for_whoever_can_read_that_and_is_kept_for_ever(address):
    url = f"{address}/{our_folder()}/shell.js"
    headers, packed = get(url, **{"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed) == get(url)[1] == our_files()["shell.js"]
    assert headers.get_content_type() == "text/javascript"
    assert "immutable" in headers["Cache-Control"]


def test_the_front_page_is_never_kept_and_names_the_styles(address):
    for path in "", "Whole_tree":
        headers, page = get(f"{address}/{path}")
        assert headers["Cache-Control"] == "no-cache"
        (styles,) = re.findall(r'href="\./([^"]*all\.css)"', page.decode())
        assert get(f"{address}/{styles}")[1] == our_files()["all.css"]


@pytest.mark.parametrize(("path", "most"), [("", 2_000_000), ("Whole_tree", 4_000_000)])
def test_the_bytes_of_a_first_visit(address, path, most):
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{address}/{path}")
        settle(page)
        page.wait_for_selector(".js-plotly-plot" if path else "h1")
        page.wait_for_load_state("networkidle")
        sizes = page.evaluate("performance.getEntriesByType('resource').map((one) => [one.transferSize, one.name])")
    assert 500_000 < sum(size for size, _ in sizes) <= most, sorted(sizes)[-8:]
