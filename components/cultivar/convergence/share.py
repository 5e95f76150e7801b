"""A QR code of the page's address."""

from urllib.parse import urlsplit

from dash import html
from dash.development.base_component import Component

from components.notice import notice

_LONGEST = 1000
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def qr_code(address: object) -> list[Component | None]:
    """The code, and a warning if only this computer can follow it."""
    import segno

    try:
        if not isinstance(address, str) or len(address.encode()) > _LONGEST:
            raise ValueError
        parts = urlsplit(address)
    except ValueError:
        return [notice(f"A QR code holds an address of up to {_LONGEST:,} characters.", tone="bad")]
    image = segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)
    warning = notice(
        "Phones cannot reach this address. Start Vinoscope as below, and open it here by this "
        "computer's network address.",
        html.Code("vinoscope serve --host 0.0.0.0"),
        tone="caution",
    )
    return [
        html.Img(src=image, alt="QR code of this page's address"),
        html.H2(parts.netloc + parts.path),
        warning if parts.hostname in _THIS_COMPUTER else None,
    ]
