"""Files, as they travel in the JSON of a question or an answer."""

import base64
import io
import zipfile
from collections.abc import Mapping

from snugfit.core.errors import InputError
from snugfit.text.source import Source
from snugfit.text.values import entry, expect


def encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def source_in(given: object) -> Source:
    """Read a file that was sent as its `name` and its content in `base64`."""
    file = expect(given, dict, "a file")
    name, text = (expect(entry(file, key, "a file"), str, repr(key)) for key in ("name", "base64"))
    try:
        content = base64.b64decode(text, validate=True)
    except ValueError:
        raise InputError("the content is not base64", name) from None
    return Source.of(content, name)
