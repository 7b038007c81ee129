"""Reading an uploaded map. Only its pixels are kept."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from chronicle.refusal import Refusal

MOST_MEGABYTES = 15
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_MEGAPIXELS = 50
SHORTEST_SIDE = 100
# Its longer side may be this many times its shorter.
MOST_STRETCH = 4
KEPT_SIDE = 3000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP")
ACCEPTED = "JPEG, PNG, WebP, GIF, TIFF or BMP"
# Maps are drawn for paper, so dark lines on a clear ground must not vanish in the dark theme.
PAPER = (243, 237, 225)
DAMAGED = "That image is damaged or cut short. Export it again, and upload the new file."
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")


@dataclass(frozen=True)
class Pixels:
    webp: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.webp).hexdigest()[:16]


def read_picture(file: IO[bytes]) -> Pixels:
    size = file.seek(0, 2)
    if not size:
        raise Refusal("That file is empty. Choose the image again.")
    if size > MOST_BYTES:
        megabytes = -(-size * 10 // 2**20) / 10
        raise Refusal(
            f"That file is {megabytes:g} MB, and the limit is {MOST_MEGABYTES} MB. "
            "Save it smaller, or as a JPEG."
        )
    file.seek(0)
    head = file.read(1024)
    file.seek(0)
    try:
        with Image.open(file, formats=FORMATS) as opened:
            _check_size(*opened.size)
            image = _flattened(opened)
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise Refusal(_not_an_image(head)) from None
    except Image.DecompressionBombError:
        raise Refusal(
            f"That image is far over the limit of {MOST_MEGAPIXELS} megapixels. Scale it down."
        ) from None
    except Exception:
        # Pillow's decoders raise errors of many kinds on a malformed file.
        raise Refusal(DAMAGED) from None
    kept = BytesIO()
    image.save(kept, "WEBP", quality=85, method=2)
    return Pixels(kept.getvalue(), *image.size)


def _check_size(width: int, height: int) -> None:
    """From the header alone, before any pixel is decoded."""
    size = f"That image is {width:,} by {height:,} pixels"
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise Refusal(f"{size}, and the limit is {MOST_MEGAPIXELS} megapixels. Scale it down.")
    if min(width, height) < SHORTEST_SIDE:
        raise Refusal(f"{size}. A map needs at least {SHORTEST_SIDE} each way.")
    if max(width, height) > MOST_STRETCH * min(width, height):
        raise Refusal(f"{size}. Crop it to at most {MOST_STRETCH} times as long as it is broad.")


def _flattened(image: Image.Image) -> Image.Image:
    """Upright, in sRGB, no larger than is kept, and on a new sheet that carries no metadata."""
    image.draft(None, (KEPT_SIDE, KEPT_SIDE))
    image.load()
    profile = image.info.get("icc_profile")
    # Broken EXIF is no reason to refuse good pixels.
    with suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        image = _eight_bit(image)
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    mask = image.getchannel("A") if image.mode == "RGBA" else None
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            theirs = BytesIO(profile)
            image = ImageCms.profileToProfile(image, theirs, srgb, outputMode="RGB") or image
    sheet = Image.new("RGB", image.size, PAPER)
    sheet.paste(image.convert("RGB"), mask=mask)
    return sheet


def _eight_bit(image: Image.Image) -> Image.Image:
    """Deep greys, which a plain conversion would clip to white."""
    deep = image.mode.startswith("I;16")
    image = image.convert("I") if deep else image
    brightest = image.getextrema()[1]
    assert not isinstance(brightest, tuple)
    scale = 255 / (65535 if deep else brightest or 1)
    grey = image.point(lambda value: value * scale).convert("L")
    grey.info = {}
    return grey


def _not_an_image(head: bytes) -> str:
    if head.startswith(SIGNATURES) or head[8:12] == b"WEBP":
        return DAMAGED
    if b"%PDF" in head:
        return "That is a PDF, not an image. Export the page as a PNG or a JPEG."
    if b"<svg" in head.lower():
        return "That is an SVG drawing, which can carry scripts. Export it as a PNG."
    if head[4:8] == b"ftyp" and any(brand in head[8:40] for brand in (b"hei", b"mif1", b"avif")):
        return "That is a HEIC or AVIF photo, which cannot be read here. Export it as a JPEG."
    return f"That file is not an image. Upload a {ACCEPTED} file."
