"""The files that a browser fetches: Streamlit's own, which it would send uncompressed, and our scripts and styles."""

import asyncio
import gzip
import hashlib
import mimetypes
import re
from functools import cache
from importlib import metadata, resources
from pathlib import Path

import streamlit
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from dtree_core.common.paths import SITE
from dtree_core.render.html import STYLE

ASSETS = SITE / "pages" / "ui" / "assets"
STREAMLITS = Path(streamlit.__file__).with_name("static")
PLOTLY = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))
FOR_EVER = "public, max-age=31536000, immutable"
# Windows takes these from its registry, where they are often wrong, and a browser refuses a mistyped module.
TYPES = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".woff2": "font/woff2"}


@cache
def our_files() -> dict[str, bytes]:
    """Each script by its name, and all the styles as one sheet, with the shell's first so that a page's win."""
    sheets = sorted(ASSETS.glob("*.css"), key=lambda sheet: (sheet.name != "app.css", sheet.name))
    styles = b"\n".join([STYLE.encode(), *(sheet.read_bytes() for sheet in sheets)])
    return {script.name: script.read_bytes() for script in sorted(ASSETS.glob("*.js"))} | {"all.css": styles}


@cache
def our_folder() -> str:
    """Named after what it holds, so that a browser may keep it for ever."""
    contents = repr([our_files(), metadata.version("plotly")])
    return f"static/tutor/{hashlib.sha256(contents.encode()).hexdigest()[:10]}"


def _front_page() -> bytes:
    """Streamlit's, with our styles after its own. They and our scripts then load beside its bundle, not after it."""
    links = [f'<link rel="stylesheet" id="tutor-styles" href="./{our_folder()}/all.css">']
    links += [f'<link rel="modulepreload" href="./{our_folder()}/{script.name}">' for script in ASSETS.glob("*.js")]
    page = (STREAMLITS / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>Streamlit<", "<title>Decision Tree Tutor<")
    return page.replace("</body>", "".join([*links, "</body>"])).encode()


class Files:
    """Middleware that compresses each file once, and then answers from memory. Other requests pass through."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.root = re.sub("/+", "/", f"/{streamlit.get_option('server.baseUrlPath')}/")
        self.files: dict[str, bytes | Path] = {"index.html": _front_page()}
        self.files |= {f"{our_folder()}/{name}": content for name, content in our_files().items()}
        self.files[f"{our_folder()}/{PLOTLY.name}"] = PLOTLY
        self.files |= {path.relative_to(STREAMLITS).as_posix(): path for path in STREAMLITS.glob("static/*/*.*")}
        self.bodies: dict[tuple[str, bool], asyncio.Task[bytes]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = self._wanted(scope)
        answer = await self._response(name, Headers(scope=scope)) if name in self.files else self.app
        await answer(scope, receive, send)

    def _wanted(self, scope: Scope) -> str:
        if scope.get("method") != "GET" or not scope["path"].startswith(self.root):
            return ""
        name: str = scope["path"].removeprefix(self.root)
        return "index.html" if re.fullmatch(r"\w*", name) else name  # every page's address gives the one front page

    async def _response(self, name: str, request: Headers) -> Response:
        packed = "gzip" in request.get("accept-encoding", "") and not name.endswith(".woff2")
        if (name, packed) not in self.bodies:  # a task, so that a whole class arriving at once waits for one
            self.bodies[name, packed] = asyncio.create_task(asyncio.to_thread(self._body, name, packed))
        headers = {"Cache-Control": "no-cache" if name == "index.html" else FOR_EVER, "Vary": "Accept-Encoding"}
        if packed:
            headers["Content-Encoding"] = "gzip"
        kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
        return Response(await asyncio.shield(self.bodies[name, packed]), headers=headers, media_type=kind)

    def _body(self, name: str, packed: bool) -> bytes:
        file = self.files[name]
        content = file.read_bytes() if isinstance(file, Path) else file
        return gzip.compress(content, mtime=0) if packed else content
