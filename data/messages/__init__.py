"""Results carry messages: codes with parameters. Words are made last, from the catalogue in `en/`.

    Message("table.too_many_rows", source="day.csv", limit=100_000)

    msgid "table.too_many_rows"
    msgstr "{source} is over the limit of {limit:,} rows. Send it in parts."

An entry is a whole sentence or a whole label. One with a `msgid_plural` goes by the parameter
`count`. A code is written out where it is used, so that a test can match it with its entry.
"""

from data.messages.message import Coded, Message, say

__all__ = ["Coded", "Message", "say"]
