"""A QR code of the page's address."""

from urllib.parse import parse_qs, urlsplit

from dash import html
from dash.development.base_component import Component

from components.notice import notice
from data.messages import say

_LONGEST = 1000
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def qr_code(address: object) -> list[Component | None]:
    """The code, and warnings if it leaves a table behind or only this computer can follow it."""
    import segno

    try:
        if not isinstance(address, str) or len(address.encode()) > _LONGEST:
            raise ValueError
        parts = urlsplit(address)
    except ValueError:
        return [notice(say("convergence.qr_too_long", limit=_LONGEST), tone="bad")]
    image = segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)
    warning = notice(
        say("convergence.unreachable"),
        html.Code("vinoscope serve --host 0.0.0.0"),
        tone="caution",
    )
    return [
        html.Img(src=image, alt=say("convergence.qr_alt")),
        html.H2(parts.netloc + parts.path),
        notice(say("own_table.not_in_code"), tone="caution")
        if "table" in parse_qs(parts.query)
        else None,
        warning if parts.hostname in _THIS_COMPUTER else None,
    ]
