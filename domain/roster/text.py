"""From bytes to text, however an editor or a spreadsheet saved it."""

import codecs
import re
from contextlib import suppress

from fraylog.domain.roster.findings import Findings

SAVE_AS_CSV = "save it as CSV (File, Save As or Download, CSV UTF-8), or copy and paste its cells"

# UTF-32's marks come first, since one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old Excel file, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_UTF_8_LETTER = re.compile(rb"[\xc3-\xc5][\x80\x81\x83\x86-\x90\x98-\x9f\xa1-\xba]|\xe2\x80")
_ANOTHER_SCRIPT = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def read_text(data: bytes, findings: Findings) -> str:
    """Its lines end in \\n, and keep their numbers."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise findings.refusal(f"this is {kind}: {SAVE_AS_CSV}")
    text = _decode(data, findings).lstrip("\ufeff").rstrip("\x1a\0")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return _FENCE.sub("", text)  # Text copied from a chat often brings its code fence.


def _decode(data: bytes, findings: Findings) -> str:
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or _unmarked_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "replace").count("\n") + 1
    # Windows-1252 gives some letter for nearly any byte, so first rule out what it would garble.
    doubtful = _UTF_8_LETTER.search(data) or _ANOTHER_SCRIPT.search(data) or b"\0" in data
    if not marked and not doubtful:
        with suppress(UnicodeDecodeError):
            text = data.decode("cp1252")
            findings.note("Read as Windows-1252. If a name looks wrong, save the file as UTF-8.")
            return text
    raise findings.refusal("the text is damaged, or its encoding is unknown: save it as UTF-8", row)


def _unmarked_encoding(data: bytes) -> str:
    """In UTF-16, every other byte of a Latin letter, a digit or a comma is zero."""
    start = data[:400]
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) / 4 else "utf-8"
