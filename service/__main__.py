"""`python -m service` is the `vinoscope` command, for a checkout that is not installed."""

from service.cli import run

run()
