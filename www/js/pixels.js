// Exported SVGs as a PNG or a GIF.
import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { paint } from "./painting.js";

const PNG_SCALE = 2;
const GIF_SCALE = 1.5;
const GIF_COLOURS = 128;

/** @param {string} svg @returns {Promise<Blob>} */
export function toPng(svg) {
  const { canvas } = paint(svg, PNG_SCALE);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject())));
}

/** @param {string[]} svgs They are of one size. @param {number} stepMillis @param {number} endMillis */
export async function toGif(svgs, stepMillis, endMillis) {
  const gif = GIFEncoder();
  for (const [nth, svg] of svgs.entries()) {
    const pen = paint(svg, GIF_SCALE);
    const { data, width, height } = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
    const palette = quantize(data, GIF_COLOURS);
    const delay = nth + 1 < svgs.length ? stepMillis : endMillis;
    gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    // The page may paint between two frames.
    await new Promise((resolve) => setTimeout(resolve));
  }
  gif.finish();
  return new Blob([gif.bytes()], { type: "image/gif" });
}
