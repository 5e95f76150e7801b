"""Which format a store has, and bringing it up to today's."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect

from service.store.location import StoreError

REVISION = "0003"
"""The newest migration."""

MIGRATIONS = Path(__file__).parent / "migrations"
_alembic_in_use = threading.Lock()  # Alembic keeps its context in a global.


def revision(connection: Connection) -> str | None:
    """The last migration that the store has had, or None if it has no tables."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def upgrade(connection: Connection) -> None:
    """Run the migrations that the store lacks, inside the caller's transaction."""
    from alembic import command, config, util

    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with _alembic_in_use:
            command.upgrade(alembic, "head")
    except util.CommandError as error:
        raise StoreError("store.newer") from error
