// Moves the code that only labs, exports and checks use out of the UI wasm, into a second file that is loaded on demand.
import { rmSync, writeFileSync } from "node:fs";
import { disassemble, run } from "./binaryen.js";

/** The ways in by a direct call. `loadLabs` comes before any use of them. */
const GATE = /^zscope::(scene::labs::draw_beat|saved::export::for_redis_cli|scene::svg::.*::to_svg|session::embedded::check|ui::(form::__component_lab_form|gallery::__component_gallery))::/;
/** The ways in by a pointer: the labs' own functions, and their long jobs. The playground shares the modules that are excepted. */
const LAB = /^zscope::labs::((?!(run|form|editor|job|playground|name|find)::)\w+|job::Job::new)::/;
/** The compiler merges equal functions under one name, so a short one may not be the lab's alone. */
const LEAST_LINES = 60;

const NAME = String.raw`\$(?:"(?:[^"\\]|\\.)*"|[^\s()]+)`;
const namesIn = (/** @type {string} */ source, /** @type {string} */ lead) => Array.from(source.matchAll(new RegExp(`${lead}(${NAME})`, "g")), (match) => match[1]);
const plain = (/** @type {string} */ name) => name.slice(1).replaceAll('"', "");

/** @param {string} file @param {string} labsFile */
export function splitOffLabs(file, labsFile) {
  const { head, functions: bodies } = disassemble(file);
  const functions = new Map(bodies.map((body) => [namesIn(body, String.raw`^\(func `)[0], { calls: namesIn(body, "call "), lines: body.split("\n").length }]));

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

  const list = `${labsFile}.txt`;
  writeFileSync(list, [...functions.keys()].filter((name) => !kept.has(name)).map(plain).join("\n"));
  run("wasm-split", [file, "--no-placeholders", `--split-funcs=@${list}`, "-o1", file, "-o2", labsFile]);
  rmSync(list);
}
