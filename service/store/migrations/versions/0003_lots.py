"""Format 3: lots, with their measurements and events."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _create("lots", name=sa.Text, vintage=sa.Integer, litres=sa.BigInteger, wine=sa.Text)
    _create(
        "lot_measurements",
        *(sa.Column(name, sa.Double) for name in ("lightness", "a", "b")),
        sa.Column("spectrum", sa.LargeBinary),
        sa.Column("analyses", sa.Text),
        lot=sa.Text,
        day=sa.Date,
        digest=sa.Text,
        error=sa.Double,
        expected=sa.Boolean,
        simulated=sa.Boolean,
        source=sa.Text,
    )
    _create(
        "lot_events",
        lot=sa.Text,
        day=sa.Date,
        kind=sa.Text,
        note=sa.Text,
        litres=sa.BigInteger,
        blend=sa.Text,
    )
    by_day = ["lot", "deleted", "day", "at"]
    op.create_index("measurements_by_day", "lot_measurements", by_day)
    for name, column in (("colours_by_day", "lightness"), ("analyses_by_day", "analyses")):
        known = sa.text(f"{column} IS NOT NULL")
        op.create_index(
            name, "lot_measurements", by_day, sqlite_where=known, postgresql_where=known
        )
    op.create_index("measurements_by_digest", "lot_measurements", ["digest"])
    op.create_index("events_by_day", "lot_events", by_day)


def _create(table: str, /, *optional: sa.Column[object], **required: type) -> None:
    kept = {"revision": sa.Integer, "who": sa.Text, "deleted": sa.Boolean, "at": sa.Double}
    columns = (
        sa.Column[object](name, kind, nullable=False) for name, kind in (required | kept).items()
    )
    op.create_table(table, sa.Column("id", sa.Text, primary_key=True), *columns, *optional)
