// Paints an exported SVG on a canvas, element by element. A content security policy may forbid the
// usual way, which loads the SVG as an image.

/** @type {Record<string, CanvasTextAlign>} */
const ALIGNMENTS = { start: "left", middle: "center", end: "right" };

/** @param {Element} element @param {string} name */
const number = (element, name) => Number(element.getAttribute(name));

/** An attribute of the element, or else of the nearest one round it. @param {Element} element @param {string} name */
const inherited = (element, name) => element.closest(`[${name}]`)?.getAttribute(name) ?? undefined;

/** @param {CanvasRenderingContext2D} pen @param {Element} element @param {Path2D} outline */
function paintOutline(pen, element, outline) {
  const fill = inherited(element, "fill") ?? "none";
  if (fill !== "none") {
    pen.fillStyle = fill;
    pen.globalAlpha = Number(inherited(element, "fill-opacity") ?? 1);
    pen.fill(outline);
    pen.globalAlpha = 1;
  }
  const stroke = inherited(element, "stroke") ?? "none";
  if (stroke !== "none") {
    const dashes = inherited(element, "stroke-dasharray") ?? "none";
    pen.strokeStyle = stroke;
    pen.lineWidth = Number(inherited(element, "stroke-width") ?? 1);
    pen.setLineDash(dashes === "none" ? [] : dashes.split(" ").map(Number));
    pen.stroke(outline);
  }
}

/** @param {Element} element */
function frameOf(element) {
  const [x, y, width, height, radius] = ["x", "y", "width", "height", "rx"].map((name) =>
    number(element, name),
  );
  const outline = new Path2D();
  outline.roundRect(x, y, width, height, radius);
  return outline;
}

/** @type {Record<string, (pen: CanvasRenderingContext2D, element: Element) => void>} */
const PAINTERS = {
  svg(pen, element) {
    const { x, y, width, height } = /** @type {SVGSVGElement} */ (element).viewBox.baseVal;
    pen.clip(frameOf(element));
    pen.translate(number(element, "x"), number(element, "y"));
    pen.scale(number(element, "width") / width, number(element, "height") / height);
    pen.translate(-x, -y);
    for (const child of element.children) {
      pen.save();
      PAINTERS[child.localName]?.(pen, child);
      pen.restore();
    }
  },
  rect(pen, element) {
    paintOutline(pen, element, frameOf(element));
  },
  path(pen, element) {
    const matrix = /** @type {SVGPathElement} */ (element).transform.baseVal.consolidate()?.matrix;
    if (matrix) pen.translate(matrix.e, matrix.f);
    paintOutline(pen, element, new Path2D(element.getAttribute("d") ?? ""));
  },
  text(pen, element) {
    const [weight, size, family] = ["weight", "size", "family"].map((name) =>
      inherited(element, `font-${name}`),
    );
    pen.font = `${weight} ${size}px ${family}`;
    pen.textAlign = ALIGNMENTS[inherited(element, "text-anchor") ?? "start"];
    pen.fillStyle = inherited(element, "fill") ?? "black";
    pen.fillText(element.textContent ?? "", number(element, "x"), number(element, "y"));
  },
};

/**
 * @param {string} svg As src/scene/svg.rs writes it.
 * @param {number} scale
 */
export function paint(svg, scale) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const canvas = document.createElement("canvas");
  canvas.width = number(root, "width") * scale;
  canvas.height = number(root, "height") * scale;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.scale(scale, scale);
  PAINTERS.svg(pen, root);
  return pen;
}
