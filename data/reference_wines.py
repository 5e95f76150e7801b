"""The 176 wines of the Blanc de Noir study (Hensel et al. 2025).

The table has no licence, so the project holds only where it is published and how to know it.
"""

import hashlib

import numpy as np

from data.dataset import Dataset
from data.errors import InputError
from data.lab import LAB
from data.messages import say
from data.styles import STYLES

URL = (
    "https://raw.githubusercontent.com/Der-Hensel/Blanc_de_Noir_check/"
    "b0e5ab61b48600b796cec767ea821f35f9e9313c/plotting_reference.csv"
)
SHA256 = "b1b2d190dbb653410e23f1f0ce2379f3ec371f9335832a034ec3a57b7a0ac461"
DIGEST = "1c8a07cd7c1881f140c4cc20ac8df25ba0eb41f571f5f782887857a789ba5a95"
"""`Dataset.digest` of the table, which tells whether a model was fitted on it."""


def read_reference_wines(source: str, content: bytes) -> Dataset:
    """The study's table. Any other content is refused, since the models were fitted on this."""
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise InputError("reference.other_table", source=source, url=URL)
    table = np.loadtxt(content.decode().splitlines(), delimiter=";", skiprows=1, usecols=range(4))
    names = tuple(say("name.reference_wine", number=row + 1) for row in range(len(table)))
    return Dataset(LAB, table[:, :3], np.array(STYLES)[table[:, 3].astype(int)], names)
