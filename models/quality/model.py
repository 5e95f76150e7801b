"""Everything that the quality pages know about one type of wine."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class QualityModel:
    """The equations and the most accurate model of one type of wine."""
