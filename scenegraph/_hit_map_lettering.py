"""Writing nodes' names on a hit map, in whatever script they are."""

import contextlib
from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw, ImageFont

_LINE_HEIGHT = 16
_SIZE = 13
_Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
# Pillow's own font has little beyond ASCII. These come with Linux, Windows or macOS.
_SYSTEM_FONTS = (
    "DejaVuSans.ttf", "segoeui.ttf", "Arial Unicode.ttf", "NotoSansCJK-Regular.ttc", "msyh.ttc",
    "malgun.ttf",
)  # fmt: skip
# No font has this, so it shows what a font draws for a character that it lacks.
_NO_CHARACTER = "\uffff"


class Lettering:
    """The font that has most of the characters of some names."""

    def __init__(self, names: Iterable[str]) -> None:
        needed = {each for name in names for each in name if not " " <= each <= "~"}
        self._unprintable = {each for each in needed if not each.isprintable()}
        self.font: _Font = ImageFont.load_default(_SIZE)
        self._lacking = _lacking(self.font, needed - self._unprintable)
        for font in _system_fonts() if self._lacking else ():
            lacking = _lacking(font, needed - self._unprintable)
            if len(lacking) < len(self._lacking):
                self.font, self._lacking = font, lacking
            if not lacking:
                break

    def legible(self, text: str) -> str:
        """Return text on one line, with Python's escape for each character that cannot be drawn."""
        return "".join(
            ascii(each)[1:-1] if each in self._lacking or each in self._unprintable else each
            for each in " ".join(text.split())
        )

    def stamp(self, lines: Iterable[str]) -> Image.Image:
        """Return a mask of some centred lines, with a small margin."""
        lines = list(lines)
        width = round(max(map(self.font.getlength, lines))) + 6
        mask = Image.new("L", (width, _LINE_HEIGHT * len(lines) + 2))
        pen = ImageDraw.Draw(mask)
        for row, line in enumerate(lines):
            pen.text((width / 2, 1 + _LINE_HEIGHT * (row + 0.5)), line, 255, self.font, "mm")
        return mask

    def stamps(self, text: str) -> Iterator[Image.Image]:
        """Yield ways to write a name, the easiest to read first: plain, on two lines, upright."""
        plain = self.stamp([text])
        yield plain
        if spaces := [place for place, each in enumerate(text) if each == " "]:
            cut = min(spaces, key=lambda place: abs(2 * place - len(text)))
            yield self.stamp([text[:cut], text[cut + 1 :]])
        yield plain.transpose(Image.Transpose.ROTATE_90)


def _system_fonts() -> Iterator[_Font]:
    for name in _SYSTEM_FONTS:
        # Without FreeType, Pillow raises ImportError.
        with contextlib.suppress(OSError, ImportError):
            yield ImageFont.truetype(name, _SIZE)


def _lacking(font: _Font, characters: set[str]) -> set[str]:
    if not isinstance(font, ImageFont.FreeTypeFont):
        return characters
    blank = bytes(font.getmask(_NO_CHARACTER))
    return {each for each in characters if bytes(font.getmask(each)) == blank}
