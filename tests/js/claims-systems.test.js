// What the lessons from "windows" to "locks" say, held against a run. `zscope check` tests their printed replies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import init, { Engine } from "../../dist/engine/zscope.js";

const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
await init({ module_or_path: readFileSync(path("dist/engine/zscope_bg.wasm")) });

const bothLanguages = (name) =>
  ["en", "zh"].map((lang) => readFileSync(path(`www/lessons/${lang}/${name}.md`), "utf8"));

function says(name, ...figures) {
  for (const text of bothLanguages(name)) {
    for (const figure of figures) assert.ok(text.includes(figure), `${name} should say ${figure}`);
  }
}

/** The first `<z-scope>` of a lesson that has these words in it. */
function widget(text, words) {
  const all = text.matchAll(/<z-scope((?:[^>"]|"[^"]*")*)>(.*?)<\/z-scope>/gs);
  const [, attributes, commands] = [...all].find(([whole]) => whole.includes(words));
  const pairs = [...attributes.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, name, value]) => [name, value]);
  return { ...Object.fromEntries(pairs), commands: commands.trim() };
}

function engine(context, options) {
  const db = new Engine({ seed: 1, now: 1782000000000, ...options });
  context.after(() => db.free());
  return db;
}

const outputs = (db, commands) => db.run(commands).map((line) => line.output);

/** What `zscope svg` prints for a lab. */
function lab(attributes, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "zscope-claims-"));
  try {
    const file = join(folder, "lab.md");
    writeFileSync(file, `<z-scope ${attributes}></z-scope>\n`);
    return execFileSync(process.execPath, [path("dist/cli.js"), "svg", file, ...flags], { encoding: "utf8" });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

// The lesson, words that find its figure, the replies of two runs, and then a question with its answer.
const REPEATS = [
  ["08-windows", "EVAL", ["(integer) 1", "(integer) 1"], "ZCARD hits", "(integer) 3"],
  ["09-queues", "EVAL", ['"mail"', "(nil)"], "ZSCORE processing mail", '"130"'],
  ["11-red-packets", "EVAL", ['"230"', '"230"'], "LLEN pool", "(integer) 2"],
  ["13-atomicity", "tonumber", ["(integer) 1", "(integer) 0"], "GET stock", '"0"'],
  ["14-locks", "EVAL", ["(integer) 0", "(integer) 0"], "GET lock", '"bo"'],
];

for (const [name, words, replies, question, answer] of REPEATS) {
  test(`${name}: the script does no harm when it runs twice`, (context) => {
    for (const text of bothLanguages(name)) {
      const db = engine(context);
      const { setup, commands } = widget(text, words);
      db.run(setup);
      assert.deepEqual(outputs(db, `${commands}\n${commands}\n${question}`), [...replies, answer]);
    }
  });
}

test("a HyperLogLog starts small, and stops at about 12 KB", (context) => {
  says("08-windows", "12 KB", "16,384", "12,288", "0.81%");
  const db = engine(context);
  db.call("PFADD", "visitors", "ana", "bo", "mei");
  assert.ok(db.call("STRLEN", "visitors") < 100);
  for (let batch = 0; batch < 20; batch++) {
    db.call("PFADD", "visitors", ...Array.from({ length: 1000 }, (_, index) => `${batch}:${index}`));
    assert.ok(db.call("STRLEN", "visitors") <= 12288 + 16);
  }
  assert.equal(db.call("STRLEN", "visitors"), 12288 + 16);
  assert.ok(Math.abs(db.call("PFCOUNT", "visitors") / 20003 - 1) < 3 * 0.0081);
});

test("a bitmap is as long as its highest id", (context) => {
  says("08-windows", "125 KB");
  const db = engine(context);
  db.call("SETBIT", "today", 999_999, 1);
  assert.equal(db.call("STRLEN", "today"), 125_000);
});

test("in a burst a fixed window lets in twice the limit, and a token bucket a little more than it", () => {
  const peaks = lab('lab="window" scenario="kinds"', "--step", "6")
    .match(/(?<=one window: )\d+/g)
    .map(Number);
  const [fixed, sliding, , bucket] = peaks;
  assert.deepEqual([fixed, sliding], [200, 100]);
  assert.ok(bucket > 100 && bucket < 125);
});

test("BZPOPMIN hands over a task that is not due", (context) => {
  const db = engine(context);
  db.call("ZADD", "ready", 1782003600000, "bill");
  assert.equal(db.call("BZPOPMIN", "ready", 0)[1], "bill");
});

test("the cities lie where the GEO lesson says", (context) => {
  says("10-geo", "800", "4054", "85°");
  for (const text of bothLanguages("10-geo")) {
    const db = engine(context);
    db.run(widget(text, "TYPE cities").setup);
    const starts = ["Suzhou", "Shanghai", "Dalian"].map((city) =>
      db.call("ZSCORE", "cities", city).startsWith("4054"),
    );
    assert.deepEqual(starts, [true, true, false]);
    assert.equal(Math.floor(db.call("GEODIST", "cities", "Shanghai", "Dalian", "km") / 100), 8);
    assert.throws(() => db.call("GEOADD", "cities", 31.23, 121.47, "Shanghai"), /invalid longitude,latitude/);
    assert.equal(db.call("GEOADD", "cities", 0, 85, "north"), 1);
    assert.throws(() => db.call("GEOADD", "cities", 0, 85.1, "pole"), /invalid longitude,latitude/);
  }
});

test("the first grab is luckiest in a small group, and the last from about 8 people", () => {
  function luck(people) {
    const steps = lab(`lab="red-packet" scenario="luck" people="${people}" packets="100000"`, "--steps");
    return steps
      .trim()
      .match(/luckiest in ([\d.]+)% and the last in ([\d.]+)%\.$/)
      .slice(1)
      .map(Number);
  }
  const measured = [...luck(4), ...luck(10)];
  for (const text of bothLanguages("11-red-packets")) {
    const quoted = text.match(/[\d.]+(?=%)/g).map(Number);
    assert.equal(quoted.length, measured.length);
    // Three standard errors of 100,000 packets.
    quoted.forEach((share, index) =>
      assert.ok(Math.abs(share - measured[index]) < 0.45, `${quoted} against ${measured}`),
    );
  }
  const [first, last] = luck(8);
  assert.ok(last > first);
});

test("the lesson's largest draw always leaves a fen for each person", (context) => {
  for (const text of bothLanguages("11-red-packets")) {
    const [, bound] = text.match(/`(floor\(.*?)`/);
    const script = `for people = 2, 20 do for left = people, 200 do
      local most = math.${bound}
      if most < 1 or left - most < people - 1 then return {left, people} end
    end end`;
    assert.equal(engine(context).call("EVAL", script, 0), null);
  }
});

test("a cart is a listpack up to 512 fields and 64 bytes a value", (context) => {
  says("12-carts", "512", "64");
  const db = engine(context);
  for (let product = 0; product < 512; product++) db.call("HSET", "many", product, 1);
  db.call("HSET", "long", "tea", "x".repeat(64));
  const encodings = () => ["many", "long"].map((key) => db.inspect(key).encoding);
  assert.deepEqual(encodings(), ["listpack", "listpack"]);
  db.call("HSET", "many", "tea", 1);
  db.call("HSET", "long", "tea", "x".repeat(65));
  assert.deepEqual(encodings(), ["hashtable", "hashtable"]);
});

test("the hash tag task's solution works in a cluster, where RENAME does not", (context) => {
  for (const text of bothLanguages("13-atomicity")) {
    const db = engine(context, { cluster: true });
    const { commands, solution, task } = widget(text, "DBSIZE");
    db.run(commands);
    assert.throws(() => db.call("RENAME", "ready", "{mail}:ready"), /CROSSSLOT/);
    assert.doesNotMatch(outputs(db, solution).join("\n"), /error/);
    assert.equal(db.call("EVAL", task, 2, "{mail}:ready", "{mail}:processing"), 1);
    assert.equal(db.call("CLUSTER", "KEYSLOT", "{stock}:1"), db.call("CLUSTER", "KEYSLOT", "{stock}:8"));
  }
});

test("the stock script sells nothing when the key is missing, thanks to its `or 0`", (context) => {
  for (const text of bothLanguages("13-atomicity")) {
    const db = engine(context);
    const { commands } = widget(text, "tonumber");
    assert.deepEqual(outputs(db, `${commands}\nEXISTS stock`), ["(integer) 0", "(integer) 0"]);
    assert.match(outputs(db, commands.replace(" or 0", ""))[0], /attempt to compare/);
  }
});

test("renewal saves a long job, but only a fencing token saves a frozen one", () => {
  const end = (scenario, repair) =>
    lab(`lab="lock" scenario="${scenario}" repair="${repair}"`, "--steps").trim().split("\n").at(-1);
  assert.match(end("renew", "off"), /2 tickets are sold, and the counter says 1/);
  assert.match(end("renew", "on"), /2 tickets are sold, and the counter says 2/);
  assert.match(end("fence", "off"), /2 tickets are sold, and the counter says 1/);
  assert.match(end("fence", "on"), /1 ticket is sold, and the counter says 1/);
});
