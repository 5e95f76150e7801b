"""Simulated uploads of any size."""

import io

import numpy as np
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

from data.dataset import Dataset
from data.spectra.examples import export
from data.spectra.simulated import simulated_wines
from data.uploads import Upload

_PLAIN_CSV = 1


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


def form(files: list[Upload]) -> tuple[bytes, str]:
    """The body and the content type of a multipart request."""
    parts = [("files", FileStorage(io.BytesIO(each.content), each.name)) for each in files]
    boundary, body = encode_multipart(MultiDict(parts))
    return body, f"multipart/form-data; boundary={boundary}"
