"""Runs `measure()` in each module here that has one, or in those named, and prints a table."""

import sys

from threadpoolctl import threadpool_limits

from service.discovery import import_modules


def main(names: list[str]) -> None:
    """Print the results as Markdown."""
    print("| Work | Ours | Baseline | Ratio | Budget | Met |\n|---|---|---|---|---|---|")
    modules = import_modules("benchmarks")
    threadpool_limits(1)  # As in the web server.
    for module in modules:
        if hasattr(module, "measure") and (not names or module.__name__.split(".")[1] in names):
            for result in module.measure():
                met = {True: "yes", False: "**no**", None: ""}[result.met]
                cells = result.work, result.ours, result.baseline, result.ratio, result.budget, met
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
