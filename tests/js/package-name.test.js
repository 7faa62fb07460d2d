// The name `zscope` on npm is someone else's package, so no doc may have a reader fetch it by that name.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const FETCHERS = String.raw`npx|pnpx|bunx|(?:npm|pnpm|yarn|bun)(?:\s+global)?\s+(?:install|i|add|exec|x|dlx)`;
const BY_NAME = new RegExp(String.raw`\b(?:${FETCHERS})(?:\s+-[\w-]*)*[\s=]+zscope(?![\w/-]|\.\w)`);

test("the pattern tells the name from a file", () => {
  const byName = ["npx zscope check", "`npm install zscope`", "npm i -D zscope@1", "npx --yes\nzscope."];
  const byFile = ["npm install ./zscope-npm.tgz", "npm install zscope-0.1.0.tgz", "npm i zscope.tgz"];
  for (const text of byName) assert.match(text, BY_NAME);
  for (const text of byFile) assert.doesNotMatch(text, BY_NAME);
});

test("no doc fetches zscope from npm by its name", () => {
  const readmes = readdirSync(ROOT).filter((name) => name.startsWith("README"));
  const docs = readdirSync(new URL("docs", ROOT), { recursive: true }).map((name) => `docs/${name}`);
  for (const name of [...readmes, ...docs].filter((name) => name.endsWith(".md"))) {
    assert.equal(readFileSync(new URL(name, ROOT), "utf8").match(BY_NAME)?.[0], undefined, name);
  }
});
