"""Log lines on stderr: JSON for programs, or plain text on a terminal. Neither holds a secret."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from urllib.parse import parse_qs, unquote

HIDDEN = "[hidden]"

# Fraylog's own code logs no secret. These catch one quoted in a library's error message.
_CREDENTIALS = re.compile(
    r"(?<=://)[^\s/]+(?=@)"  # redis://user:password@host
    r"|(?<=password=)[^\s&'\"]+"
    r"|(?<=bearer )[^\s'\"]+"
    r"|(?:(?<=#)|(?<=%23))[\w.~-]{16,}",  # The token of a link.
    re.IGNORECASE,
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def start_logging(level: str, host_key: str, redis_url: str | None) -> None:
    secrets = [host_key, *redis_passwords(redis_url or "")]
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(TextLines(secrets) if sys.stderr.isatty() else JsonLines(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("fraylog").setLevel(level.upper())
    logging.captureWarnings(True)


def redis_passwords(url: str) -> list[str]:
    """As written and as meant. The URL need not be well formed."""
    login = url.partition("://")[2].rpartition("@")[0]
    password = login.partition(":")[2]
    in_query = parse_qs(url.partition("?")[2]).get("password", [])
    return [found for found in (password, unquote(password), *in_query) if found]


class _Lines(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        # Whole words only, so that a password such as "a" does not shred every line.
        words = (re.escape(secret) for secret in sorted(secrets, key=len, reverse=True))
        self._secrets = [re.compile(rf"(?<![^\W_]){word}(?![^\W_])") for word in words]

    def scrub(self, text: str) -> str:
        for secret in self._secrets:
            text = secret.sub(HIDDEN, text)
        return _CREDENTIALS.sub(HIDDEN, text)

    def fields(self, record: logging.LogRecord) -> dict[str, object]:
        """What the caller passed as `extra`."""
        extra = vars(record).items()
        return {name: self._plain(value) for name, value in extra if name not in _STANDARD}

    def traceback(self, record: logging.LogRecord) -> str:
        if record.exc_info and record.exc_info[0]:
            return self.scrub(self.formatException(record.exc_info))
        return ""

    def _plain(self, value: object) -> object:
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, list | tuple):
            return [self._plain(item) for item in value]
        return self.scrub(str(value))


class JsonLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": self.scrub(record.getMessage()),
        }
        line |= {name: value for name, value in self.fields(record).items() if name not in line}
        if traceback := self.traceback(record):
            line["traceback"] = traceback
        return json.dumps(line)


class TextLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        words = [self.formatTime(record, "%H:%M:%S")]
        if record.levelno != logging.INFO:
            words.append(f"{record.levelname.lower()}:")
        words.append(self.scrub(record.getMessage()))
        words += (f"{name}={value!r}" for name, value in self.fields(record).items())
        lines = [" ".join(words), *self.traceback(record).splitlines()]
        # A table's name must not be able to forge a line or move the cursor.
        return "\n".join(_CONTROLS.sub(lambda c: ascii(c[0])[1:-1], line) for line in lines)
