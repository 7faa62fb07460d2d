// The npm package, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const cwd = mkdtempSync(join(tmpdir(), "zscope-"));
after(() => rmSync(cwd, { recursive: true }));
const tarball = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", cwd], {
  cwd: new URL("../..", import.meta.url),
  encoding: "utf8",
})
  .trim()
  .split("\n")
  .at(-1);
writeFileSync(join(cwd, "package.json"), "{}");
execFileSync("npm", ["install", "--offline", "--no-audit", `./${tarball}`], { cwd });
mkdirSync(join(cwd, "notes"));

const BIN = join(cwd, "node_modules/.bin/zscope");
const NOTE =
  "---\ntags: [redis]\n---\n# 排行榜\n\n```redis\nZADD b 10 张三\n```\n\n> [!TIP]\n> ```redis\n> redis> ZCARD b\n> (integer) 2\n> ```\n\n```bash\nZADD b mei 5\n```\n";

function zscope(note, ...args) {
  writeFileSync(join(cwd, "notes/a.md"), note);
  const { status, stdout, stderr } = spawnSync(BIN, args, { cwd, encoding: "utf8" });
  return [status, stdout + stderr];
}

test("check reports each fault at its line, however the note was saved", () => {
  const expected = `notes/a.md:12: fault: ZCARD replies (integer) 1, but the note prints (integer) 2
notes/a.md:17: fault: (error) ERR value is not a valid float
    The score comes before the member, and mei is not a number.
    Try: ZADD b 5 mei
3 blocks in 1 file: 2 faults, 0 hints\n`;
  for (const note of [NOTE, `\uFEFF${NOTE.replaceAll("\n", "\r\n")}`])
    assert.deepEqual(zscope(note, "check", "notes", "--also", "bash"), [1, expected]);
  assert.deepEqual(zscope(NOTE.replace("(integer) 2", "(integer) 1"), "check", "notes"), [
    0,
    "2 blocks in 1 file: 0 faults, 0 hints\n",
  ]);
  assert.match(
    zscope('<z-scope task="return true">PING</z-scope>', "check", "notes")[1],
    /a.md:1: fault: The task must be unmet/,
  );
});

test("trouble other than a fault exits with 2, and names its cause", () => {
  assert.deepEqual(zscope(Buffer.from(`\uFEFF${NOTE}`, "utf16le"), "check", "notes"), [
    2,
    "zscope: notes/a.md is not UTF-8 text. Save it as UTF-8.\n",
  ]);
  assert.match(zscope(NOTE, "svg", "notes/a.md", "--block", "9").join(), /^2,.*no block 9/);
  assert.match(zscope(NOTE, "check", "nowhere").join(), /^2,.*nowhere/);
});

test("svg draws a block on the data of those before it", () => {
  assert.match(
    zscope(NOTE, "svg", "notes/a.md", "--block", "2", "--lang", "zh")[1],
    /^<svg [^]*ZCARD [^]*>张三</,
  );
});

test("serve serves the site, and the engine imports by the package's name", async () => {
  const server = spawn(BIN, ["serve", "--port", "0"]);
  const url = String(await once(server.stdout, "data")).match(/http\S+/)[0];
  const statuses = await Promise.all(
    ["", "embed.js", "engine/zscope_bg.wasm"].map(async (name) => (await fetch(url + name)).status),
  );
  server.kill();
  assert.deepEqual(statuses, [200, 200, 200]);
  const program = `import init, { Engine } from "zscope"; import { readFileSync } from "node:fs";
    await init({ module_or_path: readFileSync(new URL(import.meta.resolve("zscope/dist/engine/zscope_bg.wasm"))) });
    console.log(new Engine().run("ZADD z a 1")[0].notes[1]);`;
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd, encoding: "utf8" }),
    "Try: ZADD z 1 a\n",
  );
});
