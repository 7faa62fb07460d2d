// A Gitea of the test's own: on loopback, under a sub-path, with SQLite, and with one user.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../scripts/browser.js";
import { listen } from "../../www/cli/serve.js";
import { write } from "./recipe.js";

/** Gitea refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };
const USER = "author";

async function freePort() {
  const { origin, close } = await listen(0, async () => {});
  close();
  return new URL(origin).port;
}

const settings = (url) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${new URL(url).port}
ROOT_URL = ${url}
LOCAL_ROOT_URL = ${url}
; In place of the proxy that would take the sub-path off.
USE_SUB_URL_PATH = true
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

async function untilHealthy(url, server) {
  for (let tries = 0; tries < 300 && server.exitCode === null; tries++) {
    const response = await fetch(`${url}api/healthz`).catch(() => undefined);
    if (response?.ok) return;
    await sleep(200);
  }
  server.kill("SIGKILL");
  assert.fail("Gitea did not start");
}

/** `folder` may already hold files in `custom/`. */
export async function startGitea(folder) {
  const url = `http://127.0.0.1:${await freePort()}/git/`;
  write(folder, { "custom/conf/app.ini": settings(url) });
  // A copy, since another user cannot reach root's cache.
  const program = join(folder, "gitea");
  copyFileSync(findProgram(["gitea"]), program);

  const isRoot = process.getuid() === 0;
  if (isRoot) execFileSync("chown", ["-R", `${NOBODY.uid}:${NOBODY.gid}`, folder]);
  const env = { PATH: process.env.PATH, HOME: folder, GITEA_WORK_DIR: folder };
  const options = { cwd: folder, env, ...(isRoot && NOBODY) };
  const password = randomUUID();
  const account = ["--username", USER, "--password", password, "--email", `${USER}@example.com`];
  execFileSync(program, ["migrate"], options);
  execFileSync(program, ["admin", "user", "create", ...account, "--must-change-password=false"], options);

  const server = spawn(program, ["web"], { ...options, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(server, "exit");
  await untilHealthy(url, server);

  async function post(path, body) {
    const response = await fetch(`${url}api/v1/${path}`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa(`${USER}:${password}`)}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, `${path}: ${response.status} ${await response.text()}`);
  }

  return {
    url,

    /** Makes a public repository of these files, and returns the address that their paths go after. */
    async publish(name, texts) {
      const files = Object.entries(texts).map(([path, text]) => {
        return { operation: "create", path, content: Buffer.from(text).toString("base64") };
      });
      await post("user/repos", { name, auto_init: true, default_branch: "main" });
      await post(`repos/${USER}/${name}/contents`, { files });
      return `${url}${USER}/${name}/src/branch/main/`;
    },

    /** Signs in, and picks a theme in the user's settings. */
    async chooseTheme(page, theme) {
      await page.request.post(`${url}user/login`, { form: { user_name: USER, password } });
      await page.goto(`${url}user/settings/appearance`);
      const form = page.locator('form[action$="/appearance/theme"]');
      await form.getByRole("menu").click();
      await form.locator(`.item[data-value="${theme}"]`).click();
      await Promise.all([page.waitForEvent("load"), form.getByRole("button").last().click()]);
    },

    async stop() {
      server.kill();
      await exited;
    },
  };
}
