"""Tables as people save them: CSV-like text, `.xlsx` and `.xls`. Every upload is read here."""

from data.tables.headers import TextColumn
from data.tables.reader import Table, read_table
from data.tables.unknown import read_labelled_table

__all__ = ["Table", "TextColumn", "read_labelled_table", "read_table"]
