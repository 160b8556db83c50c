"""Links, taken apart. No error quotes one, since it holds a token."""

import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, unquote, urlsplit

_TABLE_PATH = re.compile(r"(.*)/t/([A-Za-z0-9_-]+)/?")
_TOKEN = re.compile(r"[!-~]*")
_SHAPE = "A table's link looks like http://HOST:PORT/t/TABLE#TOKEN"


@dataclass(frozen=True)
class Link:
    server: str
    """With any path prefix, and no slash at the end."""
    table: str
    token: str = field(repr=False)


def read_link(text: str) -> Link:
    """Raises ValueError."""
    url = _split(text)
    if url is None or not (found := _TABLE_PATH.fullmatch(url.path)):
        raise ValueError(f"That is not a link to a table. {_SHAPE}")
    if not url.fragment:
        raise ValueError(f"The link lacks its token, the part after #. {_SHAPE}")
    return Link(f"{url.scheme}://{url.netloc}{found[1]}", found[2], url.fragment)


def read_server(text: str) -> tuple[str, str | None]:
    """A server's address, and the host key if it was a host link. Raises ValueError."""
    url = _split(text if "://" in text else f"http://{text.strip()}")
    if url is None:
        raise ValueError("That is not a server's address, such as http://127.0.0.1:8026")
    if _TABLE_PATH.fullmatch(url.path):
        raise ValueError("That is a table's link. Give the server's address, or its host link")
    return f"{url.scheme}://{url.netloc}{url.path.rstrip('/')}", url.fragment or None


def is_token(text: str) -> bool:
    """Whether it can travel in a header."""
    return bool(_TOKEN.fullmatch(text))


def _split(text: str) -> SplitResult | None:
    # Chat programs wrap a link in angle brackets.
    try:
        url = urlsplit(text.strip().strip("<>"))
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        return None
    url = url._replace(fragment=unquote(url.fragment))
    return url if sound and "@" not in url.netloc and is_token(url.fragment) else None
