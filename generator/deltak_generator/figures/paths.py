"""A scene's outlines and colours, as SVG and TikZ spell them."""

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
