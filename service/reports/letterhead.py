"""Who issues a report."""

import base64
import io
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from data.errors import InputError
from data.uploads import Upload

LONGEST = {"lab_name": 120, "lab_address": 400, "signatory": 120}
"""The letterhead's texts by key, which is the same in a file, a request and the browser."""
LOGO = "logo"
LOGO_BYTES, LOGO_SIDE = 2_000_000, 3000

_ADDRESS_LINES = 6
_PRINTED_PIXELS = (660, 220)


@dataclass(frozen=True)
class Letterhead:
    """Every part may be empty. `logo` is a PNG from `read_logo`."""

    lab_name: str = ""
    lab_address: str = ""
    signatory: str = ""
    logo: bytes = b""

    @property
    def texts(self) -> list[str]:
        """All that is printed of it in letters."""
        return [self.lab_name, self.lab_address, self.signatory]

    @classmethod
    def parse(cls, texts: Mapping[str, str], logo: bytes = b"") -> Self:
        """From texts by key. Without a `logo`, they may hold one in base64."""
        own = {key: texts.get(key, "").strip() for key in LONGEST}
        for key, text in own.items():
            if len(text) > LONGEST[key]:
                raise InputError("letterhead.too_long", name=key, limit=LONGEST[key])
        if len(own["lab_address"].splitlines()) > _ADDRESS_LINES:
            raise InputError("letterhead.too_many_lines", limit=_ADDRESS_LINES)
        try:
            logo = logo or base64.b64decode(texts.get(LOGO, ""))
        except ValueError:
            raise InputError("letterhead.no_image") from None
        return cls(**own, logo=logo and read_logo(logo))

    @classmethod
    def from_file(cls, name: str) -> Self:
        """From TOML, in which `logo` is a path from the file's own folder."""
        path = Path(name)
        try:
            texts = tomllib.loads(Upload.from_path(path).content.decode("utf-8-sig"))
        except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
            raise InputError("letterhead.no_toml", path=path, cause=error) from None
        known = [*LONGEST, LOGO]
        for key, value in texts.items():
            if key not in known or not isinstance(value, str):
                raise InputError("letterhead.bad_key", path=path, name=key[:60], known=known)
        logo = texts.pop(LOGO, "")
        return cls.parse(
            texts, read_logo(Upload.from_path(path.parent / logo).content) if logo else b""
        )


def read_logo(content: bytes) -> bytes:
    """A PNG or JPEG as a PNG of the size to print, on white, and without its metadata."""
    from PIL import Image, ImageOps

    too_large = InputError("letterhead.large_logo", megabytes=LOGO_BYTES // 10**6, side=LOGO_SIDE)
    if len(content) > LOGO_BYTES:
        raise too_large
    try:
        with Image.open(io.BytesIO(content), formats=["PNG", "JPEG"]) as image:
            if max(image.size) > LOGO_SIDE:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            logo = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("letterhead.no_image") from None
    logo.thumbnail(_PRINTED_PIXELS)
    printed, file = Image.new("RGB", logo.size, "white"), io.BytesIO()
    printed.paste(logo, mask=logo)
    printed.save(file, "PNG")
    return file.getvalue()
