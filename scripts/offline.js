// Packs the built page into one HTML file that opens from disk, where a page may fetch nothing.
import { readFileSync, writeFileSync } from "node:fs";

/** @param {string} name */
const built = (name) => readFileSync(new URL(`../dist/${name}`, import.meta.url));

/** @param {string} type @param {string} name */
const dataUrl = (type, name) => `data:${type};base64,${built(name).toString("base64")}`;

/** @param {string} html @param {RegExp} tag @param {string} inline */
function replaceTag(html, tag, inline) {
  if (!tag.test(html)) throw new Error(`dist/index.html has no tag like ${tag}`);
  return html.replace(tag, () => inline);
}

const start = `<script type="module">
import init, { mount } from "${dataUrl("text/javascript", "zscope.js")}";
await init({ module_or_path: "${dataUrl("application/wasm", "zscope_bg.wasm")}" });
mount(document.body, undefined, () => import("${dataUrl("text/javascript", "land.js")}"));
</script>`;

const styled = replaceTag(built("index.html").toString(), /<link rel="stylesheet"[^>]*>/, `<style>${built("zscope.css")}</style>`);
writeFileSync(new URL("../dist/zscope-offline.html", import.meta.url), replaceTag(styled, /<script type="module"[^>]*><\/script>/, start));
