// The header's buttons: Share, File and Present.
import * as autosave from "./autosave.js";
import { button, make, notify, pageRoot, showDialog } from "./dom.js";
import { MAX_SAVED_BYTES, linkTo } from "./link.js";
import { present } from "./present.js";
import { quietHost, say } from "./runtime.js";

/** @typedef {import("./page.js").Page} Page */

/** Browsers take more, but chat programs and mail do not. */
const MAX_LINK_LENGTH = 200_000;
const PNG_SCALE = 2;

/** @param {string} name @param {Page} page */
export function run(name, page) {
  new Map(Object.entries({ "page.share": share, "page.file": fileMenu, "page.present": present })).get(name)?.(page);
}

/** @param {Page} page */
async function share({ app }) {
  const [language, text] = [app.language(), app.save() ?? ""];
  const link = await linkTo(text, location.href);
  if (link.length > MAX_LINK_LENGTH || new Blob([text]).size > MAX_SAVED_BYTES) return notify(say("share.too_long", language, { most: MAX_LINK_LENGTH }));
  const title = say("share.title", language);
  const [field, note] = [make("input", { value: link, readOnly: true, ariaLabel: title }), make("p", {}, say("share.copy", language))];
  showDialog(title, say("editor.close", language), field, note);
  field.select();
  navigator.clipboard?.writeText(link).then(() => (note.textContent = say("share.copied", language)), () => {});
}

/** @param {string} extension @param {BlobPart} content */
function download(extension, content) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: `zscope.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} svg @returns {Promise<Blob>} */
async function rasterise(svg) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Page} page */
function fileMenu({ app, open }) {
  const language = app.language();
  const svg = async () => app.svg(pageRoot().dataset.theme === "dark", document.querySelector(".land path") ? await quietHost.importLand() : "") ?? "";
  const chooser = make("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    dialog.close();
    open((await chooser.files?.[0]?.slice(0, MAX_SAVED_BYTES + 4).text()) ?? "");
  };
  const item = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
    button(label, () => {
      dialog.close();
      act();
    });
  const afresh = () => {
    const [version, start] = (app.save() ?? "").split("\n");
    open(`${version}\n${start.startsWith("lab") ? start : `journal ${Date.now() % 2 ** 32} ${Date.now()} demo`}\nend 0 0\n`);
  };
  const recent = autosave.recent().map(({ at, text }) => item(`${new Date(at).toLocaleString(language)} · ${text.match(/^> .{1,40}/gm)?.at(-1) ?? ""}`, () => open(text)));
  const dialog = showDialog(
    say("page.file", language),
    say("editor.close", language),
    item(say("file.save", language), () => download("zscope", app.save() ?? "")),
    button(say("file.open", language), () => chooser.click()),
    item(say("file.as_svg", language), async () => download("svg", await svg())),
    item(say("file.as_png", language), async () => download("png", await rasterise(await svg()))),
    item(say("file.as_commands", language), () => download("redis", app.commands() ?? "")),
    item(say("file.afresh", language), afresh),
    chooser,
    ...(recent.length ? [make("h2", {}, say("file.recent", language)), ...recent] : []),
  );
}
