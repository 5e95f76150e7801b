"""An equation written out, for people and for spreadsheets."""

from string import ascii_uppercase

from data.chemistry import CHEMISTRY, KEYS
from models.quality.protocol import LOGGED
from models.quality.ridge import Equation

_SHORT = {"residual_sugar": "sugar"}
_SYMBOLS = [_SHORT.get(key, key.partition("_")[0]) for key in KEYS]


def as_text(equation: Equation) -> str:
    """What each symbol stands for, and then the equation with one term a line."""
    width = max(len(_SYMBOLS[column]) for column in equation.columns)
    lines = [
        f"{_SYMBOLS[column]:{width}} = {_transformed(column, CHEMISTRY[column].title, 'ln(1 + ')}"
        for column in equation.columns
    ]
    lines += ["", f"score = {equation.intercept:.6f}"]
    for coefficient, term in zip(equation.coefficients, equation.terms, strict=True):
        factors = " * ".join(_SYMBOLS[column] for column in term)
        lines.append(f"  {'-' if coefficient < 0 else '+'} {abs(coefficient):.6f} * {factors}")
    return "\n".join(lines)


def as_spreadsheet_formula(equation: Equation, decimal_mark: str = ".") -> str:
    """A formula for a wine whose eleven lab values stand in cells A2 to K2."""
    cells = [
        _transformed(index, f"{ascii_uppercase[index]}2", "LN(1+") for index in range(len(KEYS))
    ]
    terms = (
        f"{coefficient:+.10f}*" + "*".join(cells[column] for column in term)
        for coefficient, term in zip(equation.coefficients, equation.terms, strict=True)
    )
    return f"={equation.intercept:.10f}{''.join(terms)}".replace(".", decimal_mark)


def _transformed(column: int, name: str, logarithm: str) -> str:
    return f"{logarithm}{name})" if column < LOGGED else name
