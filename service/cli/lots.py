"""`vinoscope lots`."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated

import orjson
import typer

from data.disk import writing_to
from data.errors import InputError
from data.messages import say
from data.messages.names import some_of
from data.tanks import tank_key
from service.cli import cli
from service.cli.admin import shell_user
from service.cli.files import named_files, open_files, require_report_place
from service.cli.options import Columns, PathLength, QuantityOption, parsed_by
from service.cli.output import AsJson, print_account, printable, show_table
from service.store.database import reading, transaction
from service.tools.lots import adding, views
from service.tools.lots.edits import typed_day
from service.tools.lots.export import lots_table, lots_workbook, standing_record

commands = typer.Typer(help=say("help.lots"), no_args_is_help=True)
cli.add_typer(commands, name="lots")


@commands.command(help=say("help.lots.add"))
def add(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=say("help.lots.files"))],
    new: Annotated[bool, typer.Option("--new", help=say("help.lots.new"))] = False,
    day: Annotated[
        date | None,
        typer.Option(
            "--date", parser=parsed_by(typed_day), metavar="DATE", help=say("help.lots.date")
        ),
    ] = None,
    path_mm: PathLength = None,
    quantity: QuantityOption = None,
    column: Columns = None,
) -> None:
    # A file keeps the folder that it lies in, whose name may be its date.
    named = {path: f"{path.resolve().parent.name}/{path.name}" for path in named_files(files)}
    sources = open_files(named, column)
    arriving, read = adding.read_measurements(sources, day, path_mm, quantity)
    answers = {tank_key(each.name): adding.NEW for each in arriving} if new else {}
    added = _added(arriving, answers)
    if added.unknown and sys.stdin.isatty():
        for key, name in added.unknown.items():
            is_new = typer.confirm(printable(say("lots.is_new", name=name)))
            answers[key] = adding.NEW if is_new else adding.SKIP
        added = _added(arriving, answers)
    if added.unknown:
        raise InputError(
            "lots.unknown", count=len(added.unknown), names=some_of([*added.unknown.values()])
        )
    print(*(printable(str(each)) for each in added.said), sep="\n")
    print_account(read, read.problems)
    raise typer.Exit(1 if read.problems else 0)


@commands.command("list", help=say("help.lots.list"))
def list_lots(as_json: AsJson = False) -> None:
    with reading() as connection:
        shown = views.cellar(connection)
    if as_json:
        records = [standing_record(shown, each) for each in shown.standings]
        print(orjson.dumps({"model": shown.bundle.version, "lots": records}).decode())
    elif shown.standings:
        show_table(lots_table(shown))
        print("", say("lots.room_means"), sep="\n")
    else:
        print(say("lots.none"))


@commands.command(help=say("help.lots.export"))
def export(file: Path) -> None:
    require_report_place(file, ["xlsx"], [])
    with reading() as connection:
        content = b"".join(lots_workbook(connection))
    with writing_to(file):
        file.write_bytes(content)
    print(say("cli.wrote", path=file))


def _added(arriving: list[adding.Arriving], answers: dict[str, str]) -> adding.Added:
    with transaction() as connection:
        return adding.add(connection, arriving, answers, shell_user())
