"""Turn a saved file's bytes into text, whichever program saved it."""

import codecs
import re

from host.errors import UserError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, document or zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a compressed file",
}
_MARKED_UP = re.compile(r'(<\?xml|<!doctype|<html|<table|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE)
_SAVE_AS = 'Save it as "CSV UTF-8" or as plain text.'
_WESTERN_PUNCTUATION = "‘’“”–—…•€£°¡¿«»½¼¾\xa0"


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str | None]:
    """The text with "\\n" line ends, and the name of its encoding if that was a guess."""
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UserError(f"{name} is {what}. {_SAVE_AS}")
    guess = None
    encoding = encoding or _unicode_encoding(data)
    if encoding is None:
        encoding = guess = _legacy_encoding(data, name)
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise UserError(f"There is no encoding called {encoding!r}.") from error
    except UnicodeError as error:
        raise UserError(f"{name} is not valid {encoding} text. {_SAVE_AS}") from error
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise UserError(f"{name}, row {row}: there is a NUL byte, so this is not a text file. {_SAVE_AS}")
    if _MARKED_UP.match(text.lstrip()):
        raise UserError(f"{name} is JSON, XML or a web page. {_SAVE_AS}")
    return re.sub("\r*\n|[\r\x85\u2028\u2029]", "\n", re.sub("\r+", "\r", text)), guess


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 20:  # the high bytes of spaces and Latin letters
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _decoded(data, "utf-8") is not None else None


def _legacy_encoding(data: bytes, name: str) -> str:
    """Detectors guess badly from a few short lines, so take Western text and ask about the rest."""
    if not re.search("[^\0-\x7f]", data.decode("utf-8", "ignore")):  # else UTF-8 with another pasted in
        for encoding in ("cp1252", "mac-roman"):
            text = _decoded(data, encoding)
            if text is not None and _looks_western(text):
                return encoding
    line = next(n for n, raw in enumerate(data.splitlines(), 1) if _decoded(raw, "utf-8") is None)
    raise UserError(
        f'{name}, row {line}: the text is not UTF-8. Save it as "CSV UTF-8", '
        "or name its encoding, as in --encoding cp1251."
    )


def _looks_western(text: str) -> bool:
    """Accents come one or two at a time, and a word has no capital or symbol in its middle."""
    if re.search(r"[À-ÿ]{4}|[a-z][À-ÞŽŠŒŸ]|[a-z][‚„“”•][a-z]", text):
        return False
    return all(each.isascii() or each.isalpha() or each in _WESTERN_PUNCTUATION for each in set(text))


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None
