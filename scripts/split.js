// Moves the code that only labs, exports and checks use out of the UI wasm, into a second file that is loaded on demand.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The ways in by a direct call. `loadLabs` comes before any use of them. */
const GATE = /^zscope::(scene::labs::draw_beat|saved::export::for_redis_cli|scene::svg::.*::to_svg|session::embedded::check|ui::(form::__component_lab_form|gallery::__component_gallery))::/;
/** The ways in by a pointer: the labs' own functions, and their long jobs. The playground shares the modules that are excepted. */
const LAB = /^zscope::labs::((?!(run|form|editor|job|playground|name|find)::)\w+|job::Job::new)::/;
/** The compiler merges equal functions under one name, so a short one may not be the lab's alone. */
const LEAST_LINES = 60;
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"].map((name) => `--enable-${name}`);

const built = (/** @type {string} */ name) => fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "zscope-"));
const [whole, text, list] = ["whole.wasm", "whole.wat", "labs.txt"].map((name) => join(scratch, name));

// Left apart and sorted by name, functions that are alike stand together, and gzip saves a seventh more.
execFileSync("wasm-opt", [built("zscope_bg.wasm"), ...FEATURES, "-g", "-Oz", "--zero-filled-memory", "--skip-pass=merge-similar-functions", "--skip-pass=inlining-optimizing", "--reorder-functions-by-name", "-o", whole]);
execFileSync("wasm-dis", [whole, ...FEATURES, "-o", text]);

const NAME = String.raw`\$(?:"(?:[^"\\]|\\.)*"|[^\s()]+)`;
const namesIn = (/** @type {string} */ source, /** @type {string} */ lead) => Array.from(source.matchAll(new RegExp(`${lead}(${NAME})`, "g")), (match) => match[1]);
const [head, ...bodies] = readFileSync(text, "utf8").split(/^ (?=\(func )/m);
const functions = new Map(bodies.map((body) => [namesIn(body, String.raw`^\(func `)[0], { calls: namesIn(body, "call "), lines: body.split("\n").length }]));
const plain = (/** @type {string} */ name) => name.slice(1).replaceAll('"', "");

// All that the head names is exported or in the table. What can be reached from there without a lab stays.
const kept = new Set();
/** @param {string} name */
function keep(name) {
  const found = functions.get(name);
  if (!found || kept.has(name) || GATE.test(plain(name))) return;
  kept.add(name);
  // What calls a lab from within a lab is no merged function.
  found.calls.filter((callee) => !(LAB.test(plain(name)) && LAB.test(plain(callee)))).forEach(keep);
}
const roots = head.split("\n").filter((line) => !line.startsWith(" (data")).flatMap((line) => namesIn(line, " "));
roots.filter((name) => !LAB.test(plain(name)) || (functions.get(name)?.lines ?? 0) < LEAST_LINES).forEach(keep);

writeFileSync(list, [...functions.keys()].filter((name) => !kept.has(name)).map(plain).join("\n"));
execFileSync("wasm-split", [whole, ...FEATURES, "--no-placeholders", `--split-funcs=@${list}`, "-o1", built("zscope_bg.wasm"), "-o2", built("labs.wasm")], { stdio: "inherit" });
rmSync(scratch, { recursive: true });
