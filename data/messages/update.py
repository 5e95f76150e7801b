"""`python -m data.messages.update de` starts a translation, or brings it in line with the English.

A new entry is empty. One whose English has changed keeps its translation, and is marked fuzzy.
"""

import sys

from babel.messages import Catalog, pofile

from data.messages.catalogue import code_of, read_catalogue, read_translation
from data.messages.language import FOLDER, LANGUAGES

_HEADER = r"""{comment}
msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"

"""


def updated(translation: Catalog) -> Catalog:
    """An entry for each English one, in their order."""
    earlier = {entry.context: entry for entry in translation}
    catalogue = Catalog(translation.locale, header_comment=translation.header_comment)
    for english in filter(code_of, read_catalogue()):
        entry = catalogue.add(english.string or "", context=code_of(english))
        entry.flags.clear()  # Babel takes a percent sign for a parameter.
        if (old := earlier.get(entry.context)) and old.pluralizable == entry.pluralizable:
            entry.string = old.string
            entry.flags |= {"fuzzy"} if old.fuzzy or old.id != entry.id else set()
    return catalogue


def write(translation: Catalog) -> None:
    """Save it as its language's file. Babel's own header would be full of placeholders."""
    code, comment = translation.locale, translation.header_comment
    header = _HEADER.format(comment=comment, language=code, plurals=translation.plural_forms)
    with (FOLDER / f"{code}.po").open("wb") as file:
        file.write(header.encode())
        pofile.write_po(file, translation, width=100, omit_header=True)


if __name__ == "__main__":
    for code in sys.argv[1:]:
        started = Catalog(code, header_comment="#")
        write(updated(read_translation(code) if code in LANGUAGES else started))
