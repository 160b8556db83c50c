"""The page, and the headers that keep every reply to itself."""

from functools import cache
from pathlib import Path

from aiohttp import web

routes = web.RouteTableDef()

_WEB = Path(__file__).parent.parent / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def _index() -> str:
    return (_WEB / "index.html").read_text(encoding="utf-8")


@routes.get("/")
@routes.get("/t/{table}")
async def index(request: web.Request) -> web.Response:
    """Its paths are relative, so that it works under a reverse proxy's prefix."""
    root = "../" if request.match_info else "./"
    return web.Response(text=_index().replace("{{root}}", root), content_type="text/html")


routes.static("/static", _WEB)


async def add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    if isinstance(response, web.WebSocketResponse):
        return
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    # A static file is checked on each load, so that an upgrade never leaves old modules behind.
    is_static = isinstance(response, web.FileResponse)
    response.headers["Cache-Control"] = "no-cache" if is_static else "no-store"
