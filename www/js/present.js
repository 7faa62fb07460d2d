// The picture and its sentence alone, for a projector.
import { encode } from "uqr";
import { button, make, pageRoot } from "./dom.js";
import { linkTo } from "./link.js";
import { say } from "./runtime.js";

/** What a QR code holds at its lowest error correction. */
const MAX_CODE_LENGTH = 2900;

/** @param {string} link @param {string} label */
function qrCode(link, label) {
  const { size, data } = encode(link, { ecc: "L", border: 3 });
  const canvas = make("canvas", { width: size, height: size, role: "img", ariaLabel: label });
  const pixels = Uint8ClampedArray.from(data.flat().flatMap((isDark) => (isDark ? [0, 0, 0, 255] : [255, 255, 255, 255])));
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, size), 0, 0);
  return canvas;
}

/** @param {import("./page.js").Page} page */
export function present({ app }) {
  const [root, language, listening] = [pageRoot(), app.language(), new AbortController()];
  const code = make("div", { className: "qr", hidden: true, onclick: () => (code.hidden = true) });
  async function toggleCode() {
    const link = await linkTo(app.save() ?? "", location.href);
    code.replaceChildren(link.length > MAX_CODE_LENGTH ? say("present.too_long", language) : qrCode(link, say("present.code", language)));
    code.hidden = !code.hidden;
  }
  function leave() {
    listening.abort();
    root.classList.remove("presenting");
    [bar, code].forEach((part) => part.remove());
    if (document.fullscreenElement) document.exitFullscreen();
  }
  const bar = make("div", { className: "present-bar" }, button(say("present.code", language), toggleCode), button(say("present.leave", language), leave));
  root.classList.add("presenting");
  root.append(code, bar);
  const { signal } = listening;
  addEventListener("keydown", (event) => (event.key === "Escape" ? leave() : event.key === "q" && toggleCode()), { signal });
  addEventListener("hashchange", leave, { signal });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal });
  // Where full screen is refused, it fills the window.
  root.requestFullscreen?.().catch(() => {});
}
