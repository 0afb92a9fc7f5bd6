"""Cut the two .woff2 files from Latin Modern Math: python subset.py latinmodern-math.otf

Browsers stretch brackets only with a font made for mathematics, and many machines have none.
The font is copyright 2012-2014 B. Jackowski, P. Strzelczyk and P. Pianowski, under the GUST Font
License, which asks that a changed copy take another name. The whole font is CTAN's package lm-math.
This needs fonttools and brotli.
"""

import sys
from pathlib import Path
from unicodedata import normalize

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont

LETTERS = "20-7E,A0,391-3A9,2102,210B-2133,1D434-1D467,1D49C-1D4B5,1D538-1D550,1D6FC-1D71B"
SYMBOLS = (
    "AC,AF,B1,D7,F7,2C6,2D9,2DC,2016,2026,2032,2190,2192,21A6,21D0,21D2,21D4,2200-2225,"
    "2227-222B,223C,2243,2248,2260-2265,226A,226B,2282,2286,22A4,22A5,22C5,22C6,22EE,22EF,22F1,"
    "2308-230B,23DF,27C2,27E8,27E9,27F9,27FA"
)

# Enough for most pages, at a fraction of the size. prose/fonts.py reads which characters it has.
COMMON = Path(__file__).with_name("common.txt").read_text(encoding="utf-8").strip("\n")


def cut(unicodes, name):
    font = TTFont(sys.argv[1], recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=[], hinting=False, desubroutinize=True))
    subsetter.populate(unicodes=unicodes)
    subsetter.subset(font)
    # TeX applies this drop only under boxes. Browsers do under letters too, as in a mu's tail.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    font["CFF "].cff.fontNames = ["DeltakMath"]
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = "DeltakMath"
    font.flavor = "woff2"
    font.save(Path(__file__).with_name(name))


everything = parse_unicodes(f"{LETTERS},{SYMBOLS}")
# A browser sets a lone letter in its italic form, and draws a root's sign unasked.
italics = parse_unicodes("210E,1D434-1D467,1D6FC-1D71B")
common = {*map(ord, COMMON + "√"), *(c for c in italics if normalize("NFKC", chr(c)) in COMMON)}
cut(everything, "deltak-math.woff2")
cut(common, "deltak-math-common.woff2")
