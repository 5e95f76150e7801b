"""Format 2: sentences become messages, and a study is chosen for the wines that it ran on."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_SENTENCES = {
    "events": ("id", ["what"]),
    "versions": ("name", ["source"]),
    "jobs": ("id", ["source", "step", "log"]),
}
_STUDIES_OF_ACTIVE_WINES = (
    "'colour-study', 'comparison-red', 'comparison-white', 'ensemble-red', 'ensemble-white'"
)


def upgrade() -> None:
    _wrap_sentences()
    op.add_column("jobs", sa.Column("missed_since", sa.Double))
    op.create_table(
        "choices",
        sa.Column("family", sa.Text, primary_key=True),
        sa.Column("studied", sa.Text, primary_key=True),
        sa.Column("version", sa.Text, sa.ForeignKey("versions.name")),
    )
    op.execute(
        "INSERT INTO choices (family, studied, version) SELECT active.family, "
        f"CASE WHEN active.family IN ({_STUDIES_OF_ACTIVE_WINES}) THEN data_digest ELSE '' END, "
        "version FROM active JOIN versions ON version = name"
    )
    op.drop_table("active")


def _wrap_sentences() -> None:
    """Each keeps its words, as the message `text`."""
    connection = op.get_bind()
    for name, (key, columns) in _SENTENCES.items():
        table = sa.table(name, *map(sa.column, [key, *columns]))
        for row in connection.execute(table.select()).mappings().all():
            wrapped = {
                column: json.dumps({"code": "text", "parameters": {"text": row[column]}})
                for column in columns
            }
            connection.execute(table.update().where(table.c[key] == row[key]).values(wrapped))
