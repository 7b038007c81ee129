"""What is kept of an uploaded map, and what is refused."""

import struct
import zlib
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image, ImageCms

from chronicle.refusal import Refusal
from downtime.editor.pictures import MOST_BYTES, PAPER, read_picture
from downtime.models import Picture, Town
from tests.downtime.editor.images import BLUE, RED, flag, saved, upload
from tests.downtime.steps import undo
from tests.support.filling import fill, form_on, words
from tests.support.game import Game, fresh


def kept(data):
    return Image.open(BytesIO(read_picture(BytesIO(data)).webp))


def near(colour):
    return pytest.approx(colour, abs=12)


def claiming(width, height):
    """A PNG whose header gives this size, and which has next to no pixels."""
    png = saved(flag())
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
        ("TIFF", "CMYK"),
        ("BMP", "RGB"),
    ],
)
def test_each_kind_of_image_keeps_its_colours(kind, mode):
    image = kept(saved(flag().quantize() if mode == "P" else flag().convert(mode), kind))
    assert (image.format, image.size) == ("WEBP", (400, 200))
    assert (image.getpixel((50, 100)), image.getpixel((350, 100))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "I;16"), ("TIFF", "I;16"), ("TIFF", "I;16B")])
def test_a_sixteen_bit_grey_is_not_clipped_to_white(kind, mode):
    grey = Image.frombytes(mode, (200, 200), b"\x80\x80" * 200 * 200)
    assert kept(saved(grey, kind)).getpixel((9, 9)) == near((128, 128, 128))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_transparent_becomes_paper(mode):
    clear = saved(Image.new(mode, (200, 200)), **({"transparency": 0} if mode == "P" else {}))
    assert kept(clear).getpixel((9, 9)) == near(PAPER)


def test_a_phone_photo_is_turned_upright_and_loses_all_but_its_pixels():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "my home address"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = saved(flag(), "JPEG", exif=exif, icc_profile=profile) + b"<script>"
    image = kept(photo)
    assert image.size == (200, 400)
    assert (image.getpixel((100, 50)), image.getpixel((100, 350))) == (near(RED), near(BLUE))
    webp = read_picture(BytesIO(photo)).webp
    assert not [trace for trace in (b"home", b"<script", b"EXIF", b"ICCP") if trace in webp]


def test_a_large_image_is_kept_at_3000_pixels():
    assert kept(saved(flag((4000, 1000)), "JPEG")).size == (3000, 750)


REFUSED = {
    "empty": (b"", "That file is empty"),
    "text": (b"Dear diary", "not an image"),
    "svg": (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
    "pdf": (b"%PDF-1.7\n", "a PDF"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
    "cut png": (saved(flag())[:300], "damaged or cut short"),
    "cut jpeg": (saved(flag(), "JPEG")[:1200], "damaged or cut short"),
    "cut header": (saved(flag(), "JPEG")[:12], "damaged or cut short"),
    "cut webp": (saved(flag(), "WEBP")[:100], "damaged or cut short"),
    "pixels": (claiming(8000, 7000), "8,000 by 7,000 pixels, and the limit is 50 megapixels"),
    "bomb": (claiming(60_000, 60_000), "limit of 50 megapixels"),
    "icon": (saved(flag((64, 64))), "at least 100 each way"),
    "ribbon": (saved(flag((900, 100))), "at most 4 times as long"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_will_not_do_is_refused_with_the_reason(case):
    data, reason = REFUSED[case]
    with pytest.raises(Refusal, match=reason):
        read_picture(BytesIO(data))


@pytest.mark.parametrize(
    ("size", "reason"),
    [(0, "is empty"), (9, "not an image"), (MOST_BYTES + 1, "15.1 MB, and the limit is 15 MB")],
)
def test_a_refused_upload_keeps_the_rest_of_the_form(game, size, reason):
    client, typed = game.client(game.storyteller), {"name": "Leeds", "blurb": "Rain."}
    page = fill(client, game.url("found_town"), **typed, image=upload(b"x" * size))
    assert reason in words(page)
    assert (form_on(page)["name"], form_on(page)["blurb"]) == (["Leeds"], ["Rain."])
    assert not Town.objects.exists() and not Picture.objects.exists()


def test_only_members_get_the_image_and_a_browser_fetches_it_once(game):
    game.town()
    fill(game.client(game.storyteller), game.url("edit_town"), image=upload(saved(flag())))
    url, player = game.url("town_picture"), game.client(game.player)
    assert f'href="{url}?v=' in player.get(game.url("rounds")).text
    served = player.get(url)
    assert served["Content-Type"] == "image/webp" and "private" in served["Cache-Control"]
    assert Image.open(BytesIO(served.content)).size == (400, 200)
    assert player.get(url, headers={"If-None-Match": served["ETag"]}).status_code == 304
    assert game.client(Game("other").storyteller).get(url).status_code == 404
    assert Client().get(url).status_code == 302


@pytest.mark.parametrize("way", ["removed", "reversed"])
def test_the_map_takes_an_images_shape_and_gets_its_own_back(game, way):
    site, client = game.town()[0], game.client(game.storyteller)
    fill(client, game.url("edit_town"), image=upload(saved(flag())))
    assert (Town.objects.get().height, fresh(site).y) == (200, 50)
    assert fresh(site.fief).outline[2] == [400, 200]
    if way == "removed":
        fill(client, game.url("edit_town"), remove="on")
    else:
        undo(game, game.last_entry())
    town = Town.objects.get()
    assert (town.picture, town.height, fresh(site).y) == ("", 400, 100)
    assert fresh(site.fief).outline[2] == [400, 400]
    assert not game.differences()


def test_a_spent_key_does_not_pass_off_a_second_image_as_saved(game):
    game.town()
    client, url = game.client(game.storyteller), game.url("edit_town")
    form = form_on(client.get(url))
    client.post(url, form | {"image": upload(saved(flag()))})
    second = client.post(url, form | {"image": upload(saved(flag((300, 300))))})
    assert "had already been sent" in words(second)
