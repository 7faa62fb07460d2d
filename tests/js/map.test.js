import assert from "node:assert/strict";
import { chooseLevel, enter } from "../../scripts/browser.js";
import { pageTest, shows, site } from "./support.js";

const pickCities = (page) => page.locator(".keys").getByRole("button", { name: "demo:cities" }).click();
const dot = (page, name) => page.locator("svg rect", { hasText: name }).first();

pageTest("the coastline is fetched only for a map, and has the cities on land", null, async (page, ui) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(site.url);
  await shows(ui.sentence, /Next/);
  assert.ok(!fetched.some((url) => url.endsWith("land.js")));
  await pickCities(page);
  await page.locator(".land path").first().waitFor({ state: "attached" });
  const { x, y } = await dot(page, "Wuhan").boundingBox();
  const isLand = (x, y) =>
    page.evaluate(
      ([x, y]) => document.elementsFromPoint(x, y).some((element) => element.closest(".land > svg > path")),
      [x, y],
    );
  assert.deepEqual([await isLand(x, y), await isLand(x + 230, y + 60)], [true, false]);
});

pageTest(
  "the map is dragged, zoomed and clicked",
  "#/play",
  async (page, ui) => {
    await pickCities(page);
    const start = await dot(page, "Wuhan").boundingBox();
    await page.mouse.move(start.x + 60, start.y + 60);
    await page.mouse.down();
    await page.mouse.move(start.x + 160, start.y + 60, { steps: 4 });
    await page.mouse.up();
    const moved = await dot(page, "Wuhan").boundingBox();
    assert.ok(Math.abs(moved.x - start.x - 100) < 3);
    await page.mouse.move(moved.x, moved.y);
    await page.mouse.wheel(0, -400);
    await dot(page, "Beijing").waitFor({ state: "detached" });
    await page.mouse.click(moved.x + 20, moved.y);
    await shows(ui.log, /GEOSEARCH demo:cities FROMLONLAT 114\.\d+ 3[01]\.\d+ BYRADIUS .*"Wuhan"/s);

    await page.getByLabel("A click on the map").selectOption({ label: "Click: add a point" });
    await page.locator(".map").press("Enter");
    await shows(ui.log, /GEOADD demo:cities .* p1\(integer\) 1/);
    await ui.timeline.press("End");
    await ui.button("Sorted set").click();
    await chooseLevel(page, "Bytes");
    await shows(ui.picture, /back-length/);
  },
  { reducedMotion: "reduce" },
);

pageTest("one tab waits and another wakes it", "#/play", async (page, ui) => {
  await chooseLevel(page, "Structure");
  await enter(page, "BLPOP jobs 0");
  await ui.button("Client 1 waiting").waitFor();
  await ui.button("Add a client").click();
  await enter(page, "RPUSH jobs mail");
  await ui.stepTo(/client 1 has waited longest/);
  await shows(ui.picture, /BLPOP jobs 0/);
  await shows(ui.log.locator(".woken"), /"mail"/);
  await page.getByLabel("Cluster mode").check();
  await shows(page.locator(".keys"), /slot \d+/);
});
