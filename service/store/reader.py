"""The few queries that predictions need, on the bare driver: SQLAlchemy takes longer to import
than a command takes to answer."""

import contextlib
from typing import Any

from service.store.location import REVISION, Location, unreachable

REFERENCE, PASSWORD, SECRET = "reference-wines", "password", "secret"
"""The names of the values in the `site` table."""


class Reader:
    """Reads one store, from any thread."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self._postgres: Any = None

    def is_set_up(self) -> bool:
        """Whether the store has tables. Those of an older release are migrated first."""
        if self.location.url:
            marker = "SELECT 1 WHERE to_regclass('alembic_version') IS NOT NULL"
        elif self._file_exists():
            marker = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
        else:
            return False
        if not self._rows(marker):
            return False
        if self._rows("SELECT version_num FROM alembic_version") != [(REVISION,)]:
            from service.store.database import migrate

            migrate(self.location)
        return True

    def activated(self) -> list[tuple[str, str, bool]]:
        """Each family that is not on its pretrained model: its version, and if that is public."""
        return self._rows(
            "SELECT active.family, version, public FROM active JOIN versions ON version = name"
        )

    def site_value(self, name: str) -> bytes | None:
        """One of the installation's single values."""
        return self._value("SELECT value FROM site WHERE name = ?", name)

    def bundle(self, version: str) -> bytes | None:
        """A version's bundle."""
        return self._value("SELECT bundle FROM versions WHERE name = ?", version)

    def wines(self, version: str) -> bytes | None:
        """The packed wines that a version was fitted on."""
        return self._value("SELECT wines FROM versions WHERE name = ?", version)

    def _file_exists(self) -> bool:
        try:
            return self.location.path.exists()
        except OSError as error:  # A folder that may not be entered.
            raise unreachable() from error

    def _value(self, query: str, key: str) -> bytes | None:
        return next((value for (value,) in self._rows(query, key)), None)

    def _rows(self, query: str, *parameters: str) -> list[Any]:
        try:
            if self.location.url is None:
                with contextlib.closing(self.location.connect()) as connection:
                    return connection.execute(query, parameters).fetchall()
            if (connection := self._postgres) is None or connection.closed:
                connection = self.location.connect()
                connection.autocommit = True
                self._postgres = connection
            return connection.execute(query.replace("?", "%s"), parameters).fetchall()
        except self.location.errors as error:
            raise unreachable() from error
