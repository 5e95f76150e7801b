"""The `vinoscope` command. The wheel installs this file as `vinoscope/__main__.py`."""

import sys
from pathlib import Path


def main() -> None:
    """Put the installed folders on the path, where their plain imports expect them, and run."""
    sys.path.insert(0, str(Path(__file__).parent))
    from service.cli import run

    run()


if __name__ == "__main__":
    main()
