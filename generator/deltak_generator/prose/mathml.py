"""TeX as MathML Core, which is what browsers implement.

latex2mathml writes the older MathML 3 and escapes no text, so its tree is mended and written here.
"""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from deltak_generator.prose.mathematics import require_safe
from deltak_grader.textfile import printable


@lru_cache(maxsize=4096)
def mathml(tex: str, display: str) -> str:
    require_safe(tex)
    source = re.sub(r"\\begin\s*\{", r"{\\begin{", printable(tex))
    source = re.sub(r"\\end\s*\{\w+\}", r"\g<0>}", source).replace("{aligned}", "{align*}")
    root = convert_to_element(source, display=display)
    return _written(root)


def _written(element: Element) -> str:
    attributes = "".join(f' {k}="{escape(v)}"' for k, v in element.attrib.items() if k != "xmlns")
    inner = escape(unescape(element.text or "")) + "".join(map(_written, element))
    return f"<{element.tag}{attributes}>{inner}</{element.tag}>"
