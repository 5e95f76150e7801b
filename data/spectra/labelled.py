"""Spectra or L*a*b* tables with styles, as wines to train on."""

from collections.abc import Sequence

import numpy as np

from data.dataset import Dataset
from data.errors import InputError, Problem
from data.lab import LAB, Lab
from data.spectra.files import read_scans
from data.spectra.replicates import averaged, grouped
from data.spectra.scan import Origin, Scan
from data.styles import Style, named_style, parse_style
from data.uploads import Upload

_TOO_PALE_FOR_ROSE = 3.0


def read_labelled_wines(uploads: Sequence[Upload]) -> tuple[Dataset, list[Problem]]:
    """One wine for each group of replicates, and what was refused. There may be no wines.

    A style comes from a `style` column or row, else from a spectrum's name, file or folder.
    The data set has `spectra` if every wine has one.
    """
    scans, problems = read_scans(uploads)
    names, colours, styles, spectra = [], [], [], []
    simulated = False
    for group in grouped(scans):
        try:
            if any(scan.is_filtered or scan.error for scan in group):
                raise InputError("labelled.estimated")
            if any(scan.colour and scan.dilution > 1 for scan in group):
                raise InputError("fault.diluted_colour")
            style = _style(group)
            _, colour, spectrum = averaged(group)
            _require_credible(group, style, Lab(*colour))
        except InputError as error:
            problems.append(Problem(group[0].source, error.message))
            continue
        names.append(group[0].wine_name)
        colours.append(colour)
        styles.append(style)
        simulated |= any(scan.simulated for scan in group)
        spectra += [] if spectrum is None else [spectrum]
    whole = np.array(spectra) if spectra and len(spectra) == len(names) else None
    values = np.reshape(colours, (-1, len(LAB)))
    labels = np.array(styles, dtype=str)
    return Dataset(LAB, values, labels, tuple(names), whole, simulated), problems


def _style(group: Sequence[Scan]) -> Style:
    if any(scan.needs_quantity for scan in group):
        raise InputError("labelled.no_quantity")
    styles = {parse_style(scan.style) for scan in group if scan.style}
    if not styles and group[0].points is not None:
        styles = {s for scan in group if (s := named_style(scan.name) or named_style(scan.source))}
    if len(styles) > 1:
        raise InputError("labelled.two_styles")
    if not styles:
        has_file = group[0].points is not None
        raise InputError("labelled.no_style_or_name" if has_file else "labelled.no_style")
    return styles.pop()


def _require_credible(group: Sequence[Scan], style: Style, colour: Lab) -> None:
    """A 1 mm rosé taken for 10 mm would teach the model that rosé can be colourless."""
    LAB[0].parse(round(colour.L, 2))
    assumed = any(scan.points is not None and scan.path_origin is Origin.DEFAULT for scan in group)
    if assumed and style is Style.ROSE and colour.chroma < _TOO_PALE_FOR_ROSE:
        raise InputError("labelled.too_pale")
