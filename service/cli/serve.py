"""`vinoscope serve` and `vinoscope worker`."""

import pkgutil
import signal
import socket
import sys
from typing import Annotated, Any

import typer

from data.errors import InputError
from data.messages import say
from service.access.set_up import print_link
from service.cli import cli
from service.jobs import companion
from service.jobs.worker import work
from service.settings import settings

# The app itself decides which forwarding headers count.
_OPTIONS: dict[str, Any] = {"clear_untrusted_proxy_headers": False}


@cli.command(help=say("help.serve"))
def serve(
    host: Annotated[str, typer.Option(help=say("help.serve.host"))] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help=say("help.serve.port"))] = None,
) -> None:
    from waitress.server import create_server

    port = port or settings().port
    site = pkgutil.resolve_name("app:server")
    try:
        sockets = listen(host, port)
    except (OSError, ValueError) as error:
        raise InputError("serve.cannot_listen", host=host, port=port, cause=error) from error
    server = create_server(site, sockets=sockets, threads=48, connection_limit=500, **_OPTIONS)
    url = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
    print(say("cli.serving", url=url), flush=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # As after Ctrl+C, wait for the worker.
    with companion.worker_beside(url):
        server.run()


def listen(host: str, port: int) -> list[socket.socket]:
    """A socket for each address of the host. On Windows, waitress's own would share a busy port."""
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    addresses = {address[:2]: family for family, _, _, _, address in found}
    return [socket.create_server(each, family=family) for each, family in addresses.items()]


@cli.command(help=say("help.worker"))
def worker(beside: Annotated[str | None, typer.Option(hidden=True)] = None) -> None:
    companion.lower_priority()
    if beside:  # The server at this address leaves the store's set-up to us, to start sooner.
        companion.end_with_server()
        print_link(beside)
    else:
        print(say("cli.worker_waits"), flush=True)
    work()
