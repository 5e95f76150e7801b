"""A blend of 50 tanks, and the pages of lots with 200,000 measurements. All is simulated."""

import json
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Browser

from benchmarks.painting import Stopwatch, enter_values, time_to_paint
from benchmarks.servers import BARE, PASSWORD, chromium, running, sign_in
from benchmarks.timing import Result, within
from benchmarks.traffic import WINDOW
from data.lab import Lab
from data.lots import Lot, LotMeasurement
from data.spectra.colorimetry import spectrum_to_lab
from data.spectra.simulated import simulated_wines
from models.colour.blend.order import Tank
from service.store import lots
from service.store.database import transaction
from service.store.location import Location
from service.tools.measured import Measured
from service.tools.worksheets.rows import row_of


def measure() -> Iterator[Result]:
    """In a browser, to painted."""
    with chromium() as browser:
        with running(BARE) as bare, running() as ours:
            update = median(enter_values(browser, bare.url, "#field").seconds)
            for how, scanned in (("L*a*b*", False), ("spectra", True)):
                blend = _blend(browser, ours.url, scanned=scanned)
                yield within(f"The largest clear blend of 50 tanks, from {how}", blend, update, 4)
        few = _lots(browser, 12, 200)
        for count in (12, 2000):
            many = _lots(browser, count, 200_000)
            for page, large, small in zip(("The list", "A lot's page"), many, few, strict=True):
                work = f"{page}: 200,000 measurements of {count:,} lots, against 200 of 12"
                yield within(work, large, small, at_most=2)


def _blend(browser: Browser, url: str, *, scanned: bool) -> float:
    """The median time for another margin."""
    spectra, random = simulated_wines((10, 22, 18)).spectra, np.random.default_rng(0)
    assert spectra is not None
    tanks = [
        Tank(
            f"Tank {at}",
            int(random.integers(500, 8000)),
            Lab(*spectrum_to_lab(each)),
            each if scanned else None,
        )
        for at, each in enumerate(spectra)
    ]
    saved = json.dumps({"rows": [row_of(Measured.of(tank)).stored() for tank in tanks]})
    with browser.new_page(viewport=WINDOW) as page:
        page.add_init_script(f"localStorage['vinoscope-worksheet-blend'] = {json.dumps(saved)}")
        stopwatch = Stopwatch(page, f"{url}/blend")
        stopwatch.enter("#blend-margin", random.uniform(0.05, 0.5, 15))
    return median(stopwatch.seconds)


def _lots(browser: Browser, count: int, measurements: int) -> list[float]:
    """The median times to open the list, and one lot."""
    with tempfile.TemporaryDirectory() as home:
        colours = np.random.default_rng(0).normal([97.5, 1, 5], 0.8, (measurements, 3)).tolist()
        with transaction(Location(Path(home, "vinoscope.db"))) as connection:
            made = lots.add(connection, [Lot(f"Tank {at}", 2010, 1000) for at in range(count)], "")
            days = (
                date(2010, 9, 1) + timedelta(days=at // count // 4) for at in range(measurements)
            )
            own = (made[at % count].id for at in range(measurements))
            lots.add(connection, map(LotMeasurement, own, days, map(Lab._make, colours)), "")
        settings = {"VINOSCOPE_HOME": home, "VINOSCOPE_ADMIN_PASSWORD": PASSWORD}
        with running(settings=settings) as server, browser.new_page(viewport=WINDOW) as page:
            sign_in(page, f"{server.url}/admin")
            shown = {"/cellar": ".lots-list", f"/cellar?lot={made[0].id}": "#cellar-room .trace"}
            return [
                median(time_to_paint(page, server.url + path, selector) for _ in range(5))
                for path, selector in shown.items()
            ]
