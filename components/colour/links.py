"""Links that take a wine to another page. `linked_colour` in service/tools reads them."""

from components.address import link
from data.lab import Lab


def link_with(path: str, colour: Lab, error: float, litres: int = 0) -> str:
    """A page's address with a wine's colour, and its error and volume if it has them."""
    settings = {key: f"{value:z.2f}" for key, value in colour._asdict().items()}
    more = {"error": error and f"{error:g}", "litres": litres}
    return link(path, **settings, **{key: value for key, value in more.items() if value})
