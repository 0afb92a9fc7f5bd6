"""A scene's outlines and colours, as SVG, TikZ and PDF spell them."""

from deltak_generator.figures.scene import Outline
from deltak_generator.prose.writers import Markup


def svg_path(outline: Outline) -> Markup:
    pieces = ("M" + " ".join(f"{x:g},{y:g}" for x, y in piece) for piece in outline.pieces)
    return Markup("".join(piece + "Z" * outline.is_closed for piece in pieces))


def tikz_path(outline: Outline) -> Markup:
    pieces = ("--".join(f"({x:g},{y:g})" for x, y in piece) for piece in outline.pieces)
    return Markup("\n".join(piece + "--cycle" * outline.is_closed for piece in pieces))


def tikz_colour(colour: str) -> Markup:
    return Markup("{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(colour)))


def pdf_path(outline: Outline) -> Markup:
    """With its ink, in PDF's own operators, which TeX passes on far faster than it reads TikZ."""
    ink, steps = outline.ink, ["q"]
    if ink.fill:
        steps.append(f"{' '.join(_shares(ink.fill))} rg")
    if ink.stroke:
        dashes = " ".join(f"{length:g}" for length in ink.dashes)
        steps.append(f"{' '.join(_shares(ink.stroke))} RG {ink.width:g} w [{dashes}] 0 d")
    for piece in filter(None, outline.pieces):
        first, *rest = (f"{round(x, 3):g} {round(y, 3):g}" for x, y in piece)
        steps.append(
            " ".join([first, "m", *(f"{spot} l" for spot in rest), "h" * outline.is_closed])
        )
    paint = ("B*" if ink.stroke else "f*") if ink.fill else "S" if ink.stroke else "n"
    return Markup("\n".join([*steps, paint, "Q"]))


def tex_colour(colour: str) -> Markup:
    return Markup(",".join(_shares(colour)))


def _shares(colour: str) -> list[str]:
    return [f"{level / 255:.3f}" for level in bytes.fromhex(colour)]
