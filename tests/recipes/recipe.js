// The recipes are read from the manual, so that what it says is what is tested.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { DIST } from "../../scripts/browser.js";

/** The base path that the manual's examples have. */
export const BASE = "/notes/";

const MANUAL = readFileSync(new URL("../../docs/recipes.md", import.meta.url), "utf8");

/** The code blocks under a heading of docs/recipes.md. */
export function recipe(heading) {
  const section = MANUAL.split(/^## /m).find((text) => text.startsWith(`${heading}\n`));
  assert.ok(section, `docs/recipes.md has no section "${heading}"`);
  return [...section.matchAll(/^```\w*\n([^]*?)^```$/gm)].map(([, code]) => code);
}

export const fence = (language, text) => `\n\`\`\`${language}\n${text}\n\`\`\`\n`;

/** A folder that is removed when the file's tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "zscope-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export const copyDist = (...path) => cpSync(DIST, join(...path), { recursive: true, dereference: true });
