// Browsers never break MathML across lines, so a formula that is too wide is cut into pieces.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const OPENING = /^[([{]$/, CLOSING = /^[)\]}]$/, SIGN = /^[=≈<>≤≥+−]$/;

const uncut = new WeakMap(); // each box's formulas as they came, for when it grows wider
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

function widthOf(math) {
  const edges = terms(math).map((node) => node.getBoundingClientRect());
  return edges.length && edges.at(-1).right - edges[0].left;
}

function cut(math, startsPiece) {
  const pieces = [[]];
  let depth = 0;
  for (const node of terms(math)) {
    if (!depth && startsPiece(node) && pieces.at(-1).length) pieces.push([]);
    if (node.localName === "mo") depth += OPENING.test(node.textContent) - CLOSING.test(node.textContent);
    pieces.at(-1).push(node);
  }
  math.replaceWith(...pieces.map(formula));
}

function formula(nodes) {
  const math = document.createElementNS(MATHML, "math");
  math.setAttribute("displaystyle", "true");
  math.append(...nodes);
  if (nodes.length && isGap(nodes[0])) nodes[0].setAttribute("width", "1em");
  if (nodes.length && isSign(nodes[0])) nodes[0].setAttribute("form", "infix");
  return math;
}

// Aligned rows give up their alignment, and each becomes a formula on a line of its own.
function unalign(math) {
  const [table, ...after] = terms(math);
  if (!table?.classList.contains("aligned") || after.length) return;
  const rows = [...table.children].map((row) => [...row.children].flatMap(terms));
  math.replaceWith(...rows.flatMap((nodes) => [formula(nodes), document.createElement("br")]));
}

export function wrapFormulas(root) {
  for (const box of root.querySelectorAll(".display, .formula, .choices p, .options p, .key p")) {
    if (uncut.has(box)) box.replaceChildren(...uncut.get(box));
    uncut.delete(box);
    if (!overflows(box)) continue;
    uncut.set(box, [...box.cloneNode(true).childNodes]);
    box.querySelectorAll(":scope > math").forEach(unalign);
    // Formulas that stand side by side part company before any one of them is broken.
    for (const startsPiece of [isGap, isSign]) {
      for (const math of box.querySelectorAll(":scope > math")) {
        if (widthOf(math) > box.clientWidth) cut(math, startsPiece);
      }
    }
    box.classList.add("wrapped");
    if (overflows(box) && box.matches("div")) box.tabIndex = 0; // so that the arrow keys scroll it
  }
}
