// The page round the wasm: autosave, links to saved work, recovery, and the parts that load on demand.
import { firstLanguage, mountPage } from "../../dist/zscope.js";
import * as autosave from "./autosave.js";
import { notify } from "./dom.js";
import { unpack } from "./link.js";
import { hasLabs, loadLabs, loadWords, quietHost, say, start } from "./runtime.js";

const SAVE_DELAY_MILLIS = 300;

/** What the lazy parts get. @typedef {{ app: import("../../dist/zscope.js").Mounted, open: (text: string) => Promise<void> }} Page */

const needsLabs = () => /^[#/]*(lab\/|$|\?)/.test(location.hash) && location.hash.includes("/");
await Promise.all([start().then(() => loadWords(firstLanguage())), needsLabs() && loadLabs()]);

/** Each route's work as last saved. After a breakdown it comes back by way of the history. @type {Record<string, string>} */
const saved = history.state?.recovered ?? {};
/** @type {Set<string>} */
const unsaved = new Set();
let [timer, isOpening, isBroken, storeWorks] = [0, false, false, true];

/** Later, since the wasm may be what is calling. @param {string} key */
const tell = (key) => queueMicrotask(() => notify(say(key, app.language())));

function saveNow() {
  clearTimeout(timer);
  for (const route of isBroken ? [] : unsaved) {
    const worked = autosave.store(route, (saved[route] = app.save(route) ?? ""));
    if (storeWorks && !worked) tell("notice.store");
    storeWorks = worked;
  }
  unsaved.clear();
}

/** @type {import("./runtime.js").Host} */
const host = {
  ...quietHost,
  restore(route) {
    const text = saved[route] ?? autosave.load(route);
    if (text === undefined || location.hash.startsWith("#/s/")) return undefined;
    isOpening = !autosave.markOpening(true);
    if (isOpening) return text;
    autosave.markOpening(false);
    autosave.newSlot();
    tell("notice.not_reopened");
    return undefined;
  },
  changed(route) {
    if (isOpening) autosave.markOpening((isOpening = false));
    unsaved.add(route);
    clearTimeout(timer);
    timer = window.setTimeout(saveNow, SAVE_DELAY_MILLIS);
  },
  settle: () => isMounted && !isOpening && saveNow(),
  speak: (language) => loadWords(language).then(() => app.setLanguage(language), () => tell("notice.offline")),
  async command(name) {
    const [commands] = await Promise.all([import("./commands.js"), loadLabs()]);
    commands.run(name, { app, open });
  },
  showCourse: (element, route, language) => import("./course.js").then((course) => course.show(element, route, language)),
};

/** @param {string} text */
async function open(text) {
  if (/^lab /m.test(text)) await loadLabs();
  saveNow();
  try {
    app.open(text);
    autosave.newSlot();
  } catch (reason) {
    if (typeof reason !== "string") throw reason;
    notify(reason);
  }
}

async function openLink() {
  const { hash } = location;
  if (!hash.startsWith("#/s/")) return;
  await unpack(hash).then(open, () => tell("saved.cut_off"));
  // The link was refused, so the page is to be what it was.
  if (location.hash !== hash) return;
  history.replaceState(null, "", app.route());
  const earlier = saved[app.route()] ?? autosave.load(app.route());
  if (hash === firstHash && earlier) app.open(earlier);
}

/** After a trap nothing in the wasm can be trusted, so the page starts again from what was last saved. @param {unknown} error */
function recover(error) {
  if (isBroken || !(error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && error.stack?.includes("wasm")))) return;
  isBroken = true;
  // A breakdown as soon as the page is up again would come again.
  if (hasJustRecovered && !isOpening && performance.now() < 3000) return;
  history.replaceState({ recovered: isOpening ? {} : saved }, "");
  location.reload();
}

const [firstHash, hasJustRecovered] = [location.hash, !!history.state?.recovered];
history.replaceState(null, "");
addEventListener("error", (event) => recover(event.error));
addEventListener("unhandledrejection", (event) => recover(event.reason));
addEventListener("pagehide", saveNow);
// Before the wasm's own listener, which must not meet a lab that is not there yet.
addEventListener("hashchange", (event) => {
  if (hasLabs || !needsLabs()) return openLink();
  event.stopImmediatePropagation();
  loadLabs().then(() => dispatchEvent(new Event("hashchange")), () => tell("notice.offline"));
});

let isMounted = false;
// The address may have changed while all this was loading.
if (needsLabs()) await loadLabs();
const app = /** @type {import("../../dist/zscope.js").Mounted} */ (mountPage(document.body, host));
isMounted = true;
if (hasJustRecovered && !document.querySelector(".notice")) notify(say("notice.recovered", app.language()));
await openLink();
