"""The words of every message, from a gettext catalogue that needs no compiling."""

import gettext
import io
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

_ENGLISH = Path(__file__).with_name("en")


def template(code: str, count: int) -> str | None:
    """The text of a code for this many things, with its parameters in braces, if it has one."""
    text = _translations().ngettext(code, code, count)
    text = _translations().gettext(code) if text == code else text
    return None if text == code else text


def read_catalogue() -> Catalog:
    """Every entry, from one file a subject."""
    text = "\n".join(path.read_text("utf-8") for path in sorted(_ENGLISH.glob("*.po")))
    return pofile.read_po(io.StringIO(text), abort_invalid=True)


@cache
def _translations() -> gettext.GNUTranslations:
    compiled = io.BytesIO()
    mofile.write_mo(compiled, read_catalogue())
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
