"""What a lab writes beside a wine's name."""

from typing import NamedTuple


class Details(NamedTuple):
    """Each as it was written, or empty. The fields are the keys of their columns."""

    sample_number: str = ""
    client: str = ""
    date: str = ""
    volume: str = ""


NO_DETAILS = Details()
