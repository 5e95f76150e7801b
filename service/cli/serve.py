"""`vinoscope serve`."""

import pkgutil
from typing import Annotated

import typer

from data.errors import InputError
from service.cli import cli
from service.settings import settings


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices connect.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: PORT, else 8050.")
    ] = None,
) -> None:
    """Serve the dashboard and the API."""
    from waitress.server import create_server

    port = port or settings().port
    site = pkgutil.resolve_name("app:server")
    try:
        server = create_server(site, host=host, port=port, threads=8, connection_limit=500)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --host or --port."
        ) from error
    print(f"Vinoscope is at http://{host}:{port} (Ctrl+C stops it)", flush=True)
    server.run()
