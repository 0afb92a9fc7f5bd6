// Browsers never break MathML across lines, so a formula that is too wide is cut into pieces.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const OPENING = /^[([{]$/, CLOSING = /^[)\]}]$/, SIGN = /^[=≈<>≤≥+−]$/;

const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
const isGap = (node) => node.localName === "mspace" && parseFloat(node.getAttribute("width")) >= 1;
const isSign = (node) =>
  node.localName === "mo" && SIGN.test(node.textContent) && node.getAttribute("form") !== "prefix";

function terms(math) {
  let row = math;
  while (row.children.length === 1 && /^m(row|style)$/.test(row.firstElementChild.localName)) {
    row = row.firstElementChild;
  }
  return [...row.children];
}

function cut(math, startsPiece) {
  const pieces = [[]];
  let depth = 0;
  for (const node of terms(math)) {
    if (!depth && startsPiece(node) && pieces.at(-1).length) pieces.push([]);
    if (node.localName === "mo") depth += OPENING.test(node.textContent) - CLOSING.test(node.textContent);
    pieces.at(-1).push(node);
  }
  math.replaceWith(...pieces.map((nodes) => {
    const piece = document.createElementNS(MATHML, "math");
    piece.setAttribute("displaystyle", "true");
    piece.append(...nodes);
    if (isGap(nodes[0])) nodes[0].setAttribute("width", "1em");
    return piece;
  }));
}

export function wrapFormulas(root) {
  for (const box of root.querySelectorAll(".display, .formula, .choices p, .options p, .key p")) {
    if (!overflows(box)) continue;
    // Formulas that stand side by side part company before any one of them is broken.
    for (const startsPiece of [isGap, isSign]) {
      for (const math of box.querySelectorAll(":scope > math")) {
        if (math.scrollWidth > box.clientWidth) cut(math, startsPiece);
      }
    }
    box.classList.add("wrapped");
    if (overflows(box) && box.matches("div")) box.tabIndex = 0; // so that the arrow keys scroll it
  }
}
