"""The words of every message, from gettext catalogues that need no compiling.

In English, an entry's `msgid` is its code. In a translation the code is the `msgctxt`, and the
`msgid` is the English that was translated, so that a change to it shows.
"""

import gettext
import io
from functools import cache

from babel import Locale
from babel.messages import Catalog, Message, mofile, pofile

from data.messages.language import ENGLISH, FOLDER, LANGUAGES, language


def template(code: str, count: int = 1) -> str | None:
    """The text of a code for this many things, with its parameters in braces, if it has one."""
    words = _translations(language.get())
    text = words.ngettext(code, code, count)
    text = words.gettext(code) if text == code else text
    return None if text == code else text


def language_names() -> dict[str, str]:
    """Each language's name for itself, by its code."""
    return {code: str(Locale(code).language_name).capitalize() for code in LANGUAGES}


def read_catalogue() -> Catalog:
    """Every English entry, from one file a subject."""
    paths = sorted((FOLDER / ENGLISH).glob("*.po"))
    text = "\n".join(path.read_text("utf-8") for path in paths)
    return pofile.read_po(io.StringIO(text), abort_invalid=True)


def code_of(english: Message) -> str:
    """That of an English entry, or nothing for the header."""
    return english.id if isinstance(english.id, str) else english.id[0]


def read_translation(code: str) -> Catalog:
    """The one file of another language."""
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, locale=code, abort_invalid=True)


@cache
def _translations(code: str) -> gettext.GNUTranslations:
    catalogue = read_catalogue() if code == ENGLISH else _by_code(read_translation(code))
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    words = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    if code != ENGLISH:
        words.add_fallback(_translations(ENGLISH))
    return words


def _by_code(translation: Catalog) -> Catalog:
    by_code = Catalog(translation.locale)
    for entry in translation:
        if (code := entry.context) and entry.string:
            by_code.add((code, code) if entry.pluralizable else code, entry.string)
    return by_code
