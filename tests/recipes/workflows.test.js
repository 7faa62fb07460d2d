// The shell steps of the Publish workflow, and of the recipe that checks notes with what it packs.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { DIST } from "../../scripts/browser.js";
import { serve } from "../../www/cli/serve.js";
import { copyDist, fence, recipe, scratchFolder, write } from "./recipe.js";

const ROOT = new URL("../../", import.meta.url);
const PUBLISH = readFileSync(new URL(".github/workflows/publish.yml", ROOT), "utf8");
const [CHECK] = recipe("Checking notes in CI");
const scratch = scratchFolder();
const released = join(scratch, "checkout/build/release/files");

/** As GitHub runs a step. Not blocking, since a step may ask this process's server. */
function shell(script, cwd, env = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env } };
    execFile("bash", ["-e", "-c", script], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

async function succeed(script, cwd, env) {
  const { status, output } = await shell(script, cwd, env);
  assert.equal(status, 0, output);
  return output;
}

before(async () => {
  const checkout = join(scratch, "checkout");
  copyDist(checkout, "dist");
  cpSync(new URL("package.json", ROOT), join(checkout, "package.json"));
  // An npm before 11 runs `prepare` even when told to ignore scripts.
  write(checkout, { Makefile: "dist:\n" });
  await succeed(parse(PUBLISH).jobs.build.steps.find(({ name }) => name === "Pack").run, checkout);
});

test("actionlint passes both workflows", () => {
  for (const input of [PUBLISH, CHECK]) execFileSync("actionlint", ["-"], { input, encoding: "utf8" });
});

test("a release has the files that the manual lists, and they unpack and install as it says", async () => {
  const names = ["main.js", "manifest.json", "zscope-dist.tar.gz", "zscope-npm.tgz", "zscope-offline.html"];
  assert.deepEqual(readdirSync(released).sort(), names);

  const site = join(scratch, "site");
  cpSync(released, site, { recursive: true });
  write(site, { "package.json": "{}" });
  for (const script of recipe("Getting `dist/` without Rust")) {
    await succeed(script, site, { npm_config_offline: "true" });
  }
  assert.deepEqual(readdirSync(join(site, "static/zscope")), readdirSync(DIST));
  assert.ok(existsSync(join(site, "node_modules/zscope/dist/embed.js")));
  assert.match(await succeed("node_modules/.bin/zscope --help", site), /zscope check/);
});

test("the CI recipe passes good notes, and fails with an annotation at a fault's line", async (context) => {
  const server = await serve({ root: pathToFileURL(`${released}/`) });
  context.after(server.close);
  const [repository, temporary] = [join(scratch, "repository"), join(scratch, "runner")];
  const env = { RUNNER_TEMP: temporary, ZSCOPE_PACKAGE: `${server.url}zscope-npm.tgz` };
  const [fetchStep, checkStep] = parse(CHECK).jobs.check.steps.filter(({ run }) => run);
  write(temporary, { ".keep": "" });
  write(repository, {
    "good.md": fence("bash", "ZADD key score member [score member ...]") + fence("bash", "ZADD board 10 mei"),
  });

  await succeed(fetchStep.run, repository, env);
  assert.doesNotMatch(await succeed(checkStep.run, repository, env), /^::error/m);

  write(repository, {
    "notes/排行榜.md": `# 排行榜\n${fence("bash", "ZADD board 10 ana\nZADD board mei 20")}`,
  });
  const { status, output } = await shell(checkStep.run, repository, env);
  assert.equal(status, 1, output);
  assert.match(output, /^::error file=notes\/排行榜\.md,line=5::.*not a valid float/m);
});
