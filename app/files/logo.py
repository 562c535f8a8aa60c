"""Reads a picture as a logo. Only its pixels are kept."""

from io import BytesIO

from app.errors import Invalid, TooLarge

LONGEST_SIDE = 480
MOST_PIXELS = 25_000_000
_NEARLY_WHITE = 240
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_TOO_MANY = f"This picture has more than {MOST_PIXELS // 10**6} million pixels. Save it smaller."


def read_logo(data: bytes) -> bytes:
    """As a small PNG."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # Here, since it is slow to load.

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise TooLarge(_TOO_MANY, field="file")
            picture.draft(None, (2 * LONGEST_SIDE, 2 * LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
                upright = upright.point(lambda level: level / 256)
            logo = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise TooLarge(_TOO_MANY, field="file") from None
    except UnidentifiedImageError:
        message = "This is not a PNG, JPEG, WebP or GIF picture. Save the logo as one of those."
        raise Invalid(message, field="file") from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid("This picture is damaged or cut short.", field="file") from None
    logo.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    logo.info.clear()
    logo.save(png := BytesIO(), "PNG")
    return png.getvalue()


def check_shows_on_white(png: bytes) -> None:
    """Pages and prints put a logo on white."""
    from PIL import Image

    logo = Image.open(BytesIO(png))
    on_white = Image.alpha_composite(Image.new("RGBA", logo.size, "white"), logo)
    if min(on_white.convert("L").tobytes()) >= _NEARLY_WHITE:
        message = "This picture would not show, since a logo is put on white. Choose a darker one."
        raise Invalid(message, field="file")
