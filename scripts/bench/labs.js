// The labs' long jobs.
import { openSite } from "../browser.js";
import { timeJob } from "./timing.js";

const site = await openSite();

const RACES = {
  "reads and writes of one counter":
    "for _ = 1, 2 do redis.call('SET', 'n', (redis.call('GET', 'n') or 0) + 1) end redis.call('GET', 'n')",
  "pushes, so that no two schedules meet": "for _ = 1, 5 do redis.call('RPUSH', 'l', ARGV[1]) end",
};
for (const [name, program] of Object.entries(RACES)) {
  const page = await site.newPage();
  const fields = {
    scenario: "own",
    clients: "3",
    arguments: "{client}",
    program,
    invariant: "redis.call('GET', 'n') ~= '2'",
  };
  await page.goto(`${site.url}#/lab/race?${new URLSearchParams(fields)}`);
  await page.locator(".picture svg text").first().waitFor();
  await page.locator(".job:not([hidden])").waitFor({ state: "detached" });
  const took = await page.getByRole("button", { name: "Find a race" }).evaluate(timeJob);
  console.log(
    `race search, 3 clients of 5 ${name}: ${took} (${await page.getByRole("status").textContent()})`,
  );
  await page.close();
}

for (const method of ["advance", "live"]) {
  const page = await site.newPage();
  await page.goto(`${site.url}#/lab/red-packet?scenario=statistics&packets=1&method=${method}`);
  await page.getByRole("button", { name: "More settings" }).click();
  const field = page.getByLabel("Packets", { exact: true }).last();
  await field.evaluate((/** @type {HTMLInputElement} */ input) => {
    input.value = "100000";
    input.onclick = () => input.dispatchEvent(new Event("change"));
  });
  console.log(`100,000 packets of 10, drawn ${method}: ${await field.evaluate(timeJob)}`);
  await page.close();
}

await site.close();
