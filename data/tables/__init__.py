"""Tables as people save or send them: CSV-like text, `.xlsx`, `.xls` and JSON samples."""

from data.tables.headings import TextColumn
from data.tables.reader import Source, read_table, read_tables
from data.tables.samples import Samples
from data.tables.table import Table
from data.tables.unknown import read_labelled_table

__all__ = [
    "Samples",
    "Source",
    "Table",
    "TextColumn",
    "read_labelled_table",
    "read_table",
    "read_tables",
]
