// `zscope grade`: replays each hand-in of a folder against the teacher's copy of the note.
import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { Marker } from "../../build/zscope.js";
import { parse } from "../js/markdown.js";
import { filesIn, readText } from "./reading.js";
import { say } from "./say.js";

/** Past what a hand-in may have, so that a huge file is refused and not read. */
const READ_BYTES = 2 << 20;
/** These take two columns of a terminal. */
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\u3000-\u30ff\uff01-\uff60]/gu;

/** @param {string} text */
const widthOf = (text) => [...text].length + (text.match(WIDE)?.length ?? 0);

/** @param {string[][]} rows */
function aligned(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => widthOf(row[column]))));
  /** @param {string} cell @param {number} column */
  const padded = (cell, column) => cell + " ".repeat(widths[column] - widthOf(cell));
  return rows.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

/** @param {string} note @param {string} folder @param {{ language: string, out?: string }} options */
export async function grade(note, folder, { language, out }) {
  const marker = new Marker(parse(await readText(note, language), { isAuto: true }), language);
  if (marker.exercises === 0) throw new Error(say(language, "cli.no_exercises", { path: note }));
  if (!(await stat(folder)).isDirectory()) throw new Error(say(language, "cli.not_folder", { path: folder }));
  if (out !== undefined && !/\.csv$/i.test(out))
    throw new Error(say(language, "cli.only_csv", { path: out }));

  const isOwn = (/** @type {string} */ file) =>
    [note, out].some((own) => own && resolve(own) === resolve(file));
  const files = (await filesIn(folder)).filter((file) => !isOwn(file));
  if (files.length === 0) throw new Error(say(language, "cli.no_hand_ins", { path: folder }));
  for (const file of files) {
    // One that cannot be read gets the row of a damaged one.
    const text = await readAll(createReadStream(file, { end: READ_BYTES })).catch(() => "");
    marker.mark(relative(folder, file), text);
  }
  const rows = marker.table().split("\n");
  console.log(aligned(rows.map((row) => row.split("\t"))));
  if (out !== undefined) await writeFile(out, marker.csv());
}
