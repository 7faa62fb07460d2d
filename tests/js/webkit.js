// WebKitGTK on a virtual screen, driven over WebDriver. Playwright and Puppeteer cannot drive Debian's build.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

const ENTER_KEY = "\uE007";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It is closed when the test of `context` ends. */
export async function launchWebKit(context) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1366x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const display = String(await once(screen.stdout, "data")).trim();
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${display}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });

  let address = `http://127.0.0.1:${port}`;
  context.after(async () => {
    await fetch(address, { method: "DELETE" }).catch(() => {});
    driver.kill();
    screen.kill();
  });
  async function post(path, body) {
    const response = await fetch(address + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  for (let tries = 0; tries < 100 && !(await fetch(`${address}/status`).catch(() => false)); tries++)
    await pause(100);
  const { sessionId } = await post("/session", { capabilities: {} });
  address += `/session/${sessionId}`;
  return {
    goto: (url) => post("/url", { url }),
    evaluate: (action) => post("/execute/sync", { script: `return (${action})()`, args: [] }),
    async type(selector, text) {
      const [id] = Object.values(await post("/element", { using: "css selector", value: selector }));
      await post(`/element/${id}/value`, { text: text.replaceAll("\n", ENTER_KEY) });
    },
  };
}
