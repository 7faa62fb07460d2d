// The `zscope` command on notes as people write them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { DIST } from "../../scripts/browser.js";
import { shows, site } from "./support.js";

const CLI = fileURLToPath(new URL("cli.js", DIST));
const cwd = mkdtempSync(join(tmpdir(), "zscope-"));
after(() => rmSync(cwd, { recursive: true }));

const fence = (text, language = "bash") => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const read = (name) => readFileSync(join(cwd, name), "utf8");

function write(name, text) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), text);
}

function zscope(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, encoding: "utf8" });
  return { status, text: stdout + stderr };
}

const NOTE = `# 排行榜

${fence("> ZADD b 1 mei\n2", "Shell")}
    ZCARD b => 1

{{< highlight bash >}}
ZSCORE b mei # returns 1
{{< /highlight >}}

{{< note >}}
Set the key first.
{{< /note >}}

<div data-zscope="off">

${fence("ZADD b oops", "redis")}
</div>

${fence("ZADD key score member [score member ...]")}
${fence("SCARD fans\n(integer) 7", "")}`;

test("check --auto reports each code block as JSON, however the note was saved", () => {
  for (const note of [NOTE, `\uFEFF${NOTE.replaceAll("\n", "\r\n")}`]) {
    write("a.md", note);
    const { status, text } = zscope("check", "--auto", "--format", "json", "a.md");
    const blocks = JSON.parse(text);
    assert.equal(status, 1);
    assert.deepEqual(blocks[0], {
      file: "a.md",
      line: 4,
      runs: true,
      findings: [{ line: 4, kind: "fault", message: "ZADD replies (integer) 1, but the note prints 2" }],
    });
    assert.deepEqual(
      blocks
        .slice(1)
        .map(({ line, runs, findings }) => `${line} ${runs} ${findings.map(({ kind }) => kind)}`),
      ["8 true ", "11 true ", "21 false ", "27 false ", "31 true remark"],
    );
  }
});

test("without --auto only marked blocks run, and one that is off does not", () => {
  write("a.md", NOTE);
  assert.deepEqual(zscope("check", "a.md"), { status: 0, text: "0 blocks in 1 file: 0 faults, 0 hints\n" });
});

test("check --format github prints one annotation to a line", () => {
  write("a,b.md", fence("ZADD b mei 5"));
  const [annotation] = zscope("check", "--auto", "--format", "github", "a,b.md").text.split("\n");
  assert.match(annotation, /^::error file=a%2Cb\.md,line=2::\(error\) ERR .*%0ATry: ZADD b 5 mei$/);
  assert.equal(zscope("check", "--format", "xml", "a,b.md").status, 2);
});

test("svg lists the steps that --step takes, and refuses another format's name", () => {
  write("a.md", fence("ZADD b 1 mei 2 bo"));
  for (const level of [[], ["--level", "data"]]) {
    const [number, sentence] = zscope("svg", "a.md", "--auto", "--steps", ...level)
      .text.split("\n")[2]
      .split("\t");
    assert.ok(
      zscope("svg", "a.md", "--auto", "--step", number, ...level).text.includes(`<desc>${sentence}</desc>`),
    );
  }
  const { status, text } = zscope("svg", "a.md", "--auto", "--out", "x.png");
  assert.match(`${status} ${text}`, /^2 .*writes SVG/);
  assert.throws(() => read("x.png"));
});

test("an animation plays under a sandbox that allows only styles, and rests on its last step", async () => {
  write("a.md", fence("ZADD b 1 mei 2 bo\nZINCRBY b 5 mei"));
  const body = zscope("svg", "a.md", "--auto", "--animate").text;
  const page = await site.newPage();
  const headers = { "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'" };
  await page.route("**/a.svg", (route) => route.fulfill({ contentType: "image/svg+xml", headers, body }));
  await page.goto(`${site.url}a.svg`);
  const shownAt = (millis) =>
    page.evaluate((time) => {
      document.getAnimations().forEach((animation) => (animation.currentTime = time));
      const shown = [...document.querySelectorAll("g")].filter(
        (group) => getComputedStyle(group).opacity === "1",
      );
      return shown.map((group) => group.textContent).join();
    }, millis);
  assert.match(await shownAt(500), /Next: ZADD/);
  assert.match(await shownAt(3000), /adds mei/);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.match(await shownAt(0), /ZINCRBY changes/);
  assert.doesNotMatch(body, /<script|href/);
  await page.close();
});

test("render copies the notes with a picture under each block, and leaves the originals", () => {
  const note = `# A\r\n\r\n1. Step\r\n   \`\`\`bash\r\n   SADD s a\r\n   \`\`\`\r\n\r\n> \`\`\`\r\n> SCARD s\r\n> \`\`\``;
  write("notes/我的 (1).md", note);
  write("notes/img/a.png", "bytes");
  write("out/other.md", "");
  symlinkSync(join(cwd, "notes/我的 (1).md"), join(cwd, "out/我的 (1).md"));
  assert.deepEqual(zscope("render", "notes", "--out", "out"), {
    status: 0,
    text: "1 note with 2 pictures in out\n",
  });

  const copy = read("out/我的 (1).md");
  const pictures = [...copy.matchAll(/^( {3}|> )!\[.*\]\((.*)\)\r$/gm)];
  assert.deepEqual(
    pictures.map(([, margin]) => margin),
    ["   ", "> "],
  );
  for (const [, , address] of pictures)
    assert.match(read(`out/${decodeURIComponent(address)}`), /@keyframes/);
  assert.deepEqual([read("notes/我的 (1).md"), read("out/img/a.png")], [note, "bytes"]);

  symlinkSync(join(cwd, "notes"), join(cwd, "same"));
  for (const out of ["notes", "notes/out", ".", "same"]) {
    assert.match(zscope("render", "notes", "--out", out).text, /--out must be outside/);
  }
});

async function serveVault(context) {
  const server = spawn(process.execPath, [CLI, "serve", "vault", "--port", "0"], { cwd });
  context.after(() => server.kill());
  return String(await once(server.stdout, "data")).match(/http\S+/)[0];
}

test("serve shows a vault with its links, pictures and widgets, and reloads on save", async (context) => {
  write(
    "vault/index.md",
    "> [!tip] Read on\n> [[列表#Blocking pops|lists]]\n\n![[dot.svg|40]]\n\n<script>window.ran = 1</script>",
  );
  write("vault/redis/列表.md", `${"Words.\n\n".repeat(60)}## Blocking pops\n\n${fence("RPUSH q a")}`);
  write("vault/files/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>');
  const page = await site.newPage();
  await page.goto(await serveVault(context));
  assert.deepEqual(await page.locator("img").evaluate((img) => [img.naturalWidth, img.width, window.ran]), [
    8,
    40,
    undefined,
  ]);
  await shows(page.getByRole("navigation"), /redis.*列表.*index/);
  await page.locator(".callout").getByRole("link", { name: "lists" }).click();
  await shows(page.locator(":target"), "Blocking pops");
  await shows(page.locator("[aria-expanded]"), /list of 1/);

  for (const items of ["a b", "a b c"]) {
    write("vault/redis/saving", fence(`RPUSH q ${items}`));
    renameSync(join(cwd, "vault/redis/saving"), join(cwd, "vault/redis/列表.md"));
    await shows(page.locator("[aria-expanded]"), `list of ${items.split(" ").length}`);
  }
  await page.close();
});

test("serve gives nothing from outside the folder, nor its hidden files", async (context) => {
  write("secret.md", "secret");
  write("vault/.obsidian/app.json", "secret");
  symlinkSync(join(cwd, "secret.md"), join(cwd, "vault/link.md"));
  symlinkSync(cwd, join(cwd, "vault/up"));
  const { hostname, port } = new URL(await serveVault(context));
  const status = (path, headers) =>
    new Promise((resolve) =>
      get({ hostname, port, path, headers }, (response) => resolve(response.resume().statusCode)),
    );
  const paths = [
    "/../secret.md",
    "/..%2Fsecret.md",
    "/link.md",
    "/up/secret.md",
    "/.obsidian/app.json",
    "/.zscope/..%2Fpackage.json",
    "/%",
  ];
  for (const path of paths) assert.equal(await status(path), 404, path);
  assert.deepEqual(
    [await status("/index.md"), await status("/index.md", { host: "notes.example" })],
    [200, 404],
  );
});
