"""An equation written out, for people and for spreadsheets."""

from string import ascii_uppercase

from data.chemistry import CHEMISTRY, KEYS
from data.messages import say
from data.messages.numbers import localised
from models.quality.protocol import LOGGED
from models.quality.ridge import Equation


def as_text(equation: Equation) -> str:
    """What each symbol stands for, and then the equation with one term a line."""
    *symbols, score = say("equation.symbols").split()
    width = max(len(symbols[column]) for column in equation.columns)
    lines = [
        f"{symbols[column]:{width}} = {_transformed(column, CHEMISTRY[column].title, 'ln(1 + ')}"
        for column in equation.columns
    ]
    lines += ["", f"{score} = {_written(equation.intercept)}"]
    for coefficient, term in zip(equation.coefficients, equation.terms, strict=True):
        factors = " * ".join(symbols[column] for column in term)
        lines.append(
            f"  {'-' if coefficient < 0 else '+'} {_written(abs(coefficient))} * {factors}"
        )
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


def _written(number: float) -> str:
    return localised(f"{number:.6f}")


def _transformed(column: int, name: str, logarithm: str) -> str:
    return f"{logarithm}{name})" if column < LOGGED else name
