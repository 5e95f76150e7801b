"""Simulated uploads of any size."""

import io
from collections.abc import Sequence

import numpy as np
import orjson
import xlsxwriter
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from data.arrays import FloatArray
from data.dataset import Dataset
from data.export import to_csv
from data.measurements import Measurement
from data.spectra.examples import export
from data.spectra.simulated import simulated_wines
from data.uploads import Upload

_PLAIN_CSV = 1
_WORKBOOK_COLUMNS = 15


def spectrum_files(wines: int) -> list[Upload]:
    """Wines in triplicate, each file with 401 readings."""
    spectra = simulated_wines((wines // 3, wines // 3, wines // 3)).spectra
    assert spectra is not None
    return [
        export(f"tank{number}_rep{replicate}", spectrum ** (1 + replicate / 200), 10, _PLAIN_CSV)
        for number, spectrum in enumerate(spectra)
        for replicate in (1, 2, 3)
    ]


def table_file(wines: Dataset, rows: int) -> Upload:
    """A table of wines like these, each a little different."""
    random = np.random.default_rng(rows)
    values = random.choice(wines.values, rows)
    text = io.BytesIO()
    header = ",".join(each.key for each in wines.measurements)
    np.savetxt(
        text, random.normal(values, abs(values) / 2000), "%.5f", ",", header=header, comments=""
    )
    return Upload("wines.csv", text.getvalue())


def pale_wines(**columns: Sequence[object]) -> Upload:
    """A table of colours from clear to rosé, with these columns before them."""
    (rows,) = set(map(len, columns.values()))
    colours = np.linspace([98.6, -0.3, 4.2], [95.5, 4.5, 4.8], rows).round(2).tolist()
    cells = ([*own, *colour] for *own, colour in zip(*columns.values(), colours, strict=True))
    return Upload("wines.csv", to_csv([*columns, "L*", "a*", "b*"], cells).encode())


def form(files: list[Upload]) -> tuple[bytes, str]:
    """The body and the content type of a multipart request."""
    parts = [("files", FileStorage(io.BytesIO(each.content), each.name)) for each in files]
    boundary, body = encode_multipart(MultiDict(parts))
    return body, f"multipart/form-data; boundary={boundary}"


def as_workbook(table: Upload) -> Upload:
    """A `table_file` with each value at full precision, and columns of no use up to about 19 MB."""
    header, values = _parsed(table)
    spare = _WORKBOOK_COLUMNS - len(header)
    values = np.hstack([values, np.resize(values, (len(values), spare))])
    values *= np.random.default_rng(0).normal(1, 1e-7, values.shape)
    with xlsxwriter.Workbook(file := io.BytesIO(), {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [*header, *(f"other {at}" for at in range(spare))])
        for number, row in enumerate(values.tolist(), start=1):
            sheet.write_row(number, 0, row)
    return Upload("wines.xlsx", file.getvalue())


def as_json(table: Upload, measurements: Sequence[Measurement]) -> bytes:
    """A `table_file` as samples. Only short keys and numbers keep 100,000 within the 20 MB."""
    header = [min(each.names, key=len) for each in measurements]
    rows = ((float(f"{value:.3g}") for value in row) for row in _parsed(table)[1].tolist())
    return orjson.dumps({"samples": [dict(zip(header, row, strict=True)) for row in rows]})


def _parsed(table: Upload) -> tuple[list[str], FloatArray]:
    header, *lines = table.content.decode().splitlines()
    return header.split(","), np.loadtxt(lines, delimiter=",")
