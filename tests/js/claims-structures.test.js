// What the lessons on keys, sets and sorted sets say, where no printed reply of theirs shows it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Engine } from "../../dist/engine/zscope.js";

const at = (path) => new URL(path, import.meta.url);
await init({ module_or_path: readFileSync(at("../../dist/engine/zscope_bg.wasm")) });

/** The lesson in English and in Chinese. */
function lesson(id) {
  return ["en", "zh"].map((language) => {
    const folder = `../../www/lessons/${language}/`;
    const name = readdirSync(at(folder)).find((name) => name.slice(3, -3) === id);
    return readFileSync(at(folder + name), "utf8");
  });
}

/** The number that both languages give, each found by its own pattern. */
function stated(id, english, chinese = english) {
  const [en, zh] = lesson(id);
  const number = Number(en.match(english)[1]);
  assert.equal(Number(zh.match(chinese)[1]), number);
  return number;
}

function claim(name, body) {
  test(name, (context) => {
    const engines = [];
    context.after(() => engines.forEach((db) => db.free()));
    body((options) => {
      engines.push(new Engine({ seed: 1, ...options }));
      return engines.at(-1);
    });
  });
}

/** Runs the figure that has this command, which must be the same in both languages. */
function runFigure(open, id, command) {
  const [en, zh] = lesson(id).map((text) =>
    [...text.matchAll(/<z-scope figure([^>]*)>([^]*?)<\/z-scope>/g)].find(([, , body]) =>
      body.includes(command),
    ),
  );
  assert.equal(en[0], zh[0]);
  const [, attributes, body] = en;
  const db = open({ seed: Number(attributes.match(/seed="(\d+)"/)?.[1] ?? 1) });
  db.run(attributes.match(/setup="([^"]*)"/)?.[1] ?? "");
  const replies = [];
  for (const line of body.trim().split("\n")) {
    const wait = line.match(/^# zscope: wait (\d+)s$/);
    if (wait) db.advance(1000 * wait[1]);
    else replies.push(db.run(line)[0].output);
  }
  return { db, replies };
}

const encoding = (db, key) => db.call("OBJECT", "ENCODING", key);
const eventsOf = (db, kind, ...argv) =>
  db.trace(...argv).events.flatMap((event) => event.Skiplist?.[kind] ?? []);

claim("a read and a write from two clients lose a visit, and a code expires", (open) => {
  assert.equal(runFigure(open, "first-keys", "2> SET visits").db.call("GET", "visits"), "11");
  const { replies } = runFigure(open, "first-keys", "TTL code:ana");
  assert.deepEqual(replies, ["OK", "(integer) 15", "(nil)"]);
});

claim("a set leaves its intset and its listpack at the stated limits", (open) => {
  const numbers = stated("sets", /at most \*\*(\d+)\*\* members/, /最多只放 \*\*(\d+)/);
  const words = stated("sets", /past \*\*(\d+)\*\* members/, /成员超过 \*\*(\d+)\*\* 个/);
  const bytes = stated("sets", /\*\*(\d+)\*\* bytes/, /\*\*(\d+)\*\* 字节/);
  const db = open();
  for (const [key, limit, prefix] of [
    ["intset", numbers, ""],
    ["listpack", words, "name"],
  ]) {
    for (let nth = 1; nth <= limit; nth++) db.call("SADD", key, prefix + nth);
    assert.equal(encoding(db, key), key);
    db.call("SADD", key, `${prefix}0`);
    assert.equal(encoding(db, key), "hashtable");
  }
  db.call("SADD", "long", "x".repeat(bytes));
  assert.equal(encoding(db, "long"), "listpack");
  db.call("SADD", "long", "x".repeat(bytes + 1));
  assert.equal(encoding(db, "long"), "hashtable");
});

claim("one large number widens an intset, and removing a word does not bring one back", (open) => {
  const { db } = runFigure(open, "sets", "SADD ids 70000");
  assert.equal(db.inspect("ids").bytes.length, 8 + 4 * 4);
  db.run("SADD ids 007\nSREM ids 007");
  assert.equal(encoding(db, "ids"), "listpack");
});

claim("a stored union goes stale, and a cluster needs the hash tag", (open) => {
  assert.equal(runFigure(open, "set-algebra", "SREM editor publish").replies.at(-1), "(integer) 1");
  const cluster = open({ cluster: true });
  for (const text of lesson("set-algebra")) {
    const command = text.match(/^> (SINTER \{.*)$/m)[1];
    assert.equal(cluster.run(command)[0].output, "(empty array)");
    assert.match(cluster.run(command.replace(/[{}]/g, ""))[0].output, /CROSSSLOT/);
  }
});

claim("scores round past 2^53, and in fractions", (open) => {
  const limit = `"${2 ** 53}"`;
  assert.deepEqual(runFigure(open, "sorted-sets", "ZINCRBY big").replies, [limit, limit]);
  assert.equal(runFigure(open, "sorted-sets", "ZINCRBY owed").replies.at(-1), "(empty array)");

  const gap = BigInt(stated("sorted-sets", /doubles are (\d+) apart/, /double 相差 (\d+)/));
  const now = 1782000000000000000n;
  const db = open();
  for (let later = 0n; later <= gap; later++) db.call("ZADD", "events", now + later, later);
  assert.equal(db.call("ZCOUNT", "events", `(${now}`, `(${now + gap}`), 0);
  assert.notEqual(db.call("ZSCORE", "events", 0), db.call("ZSCORE", "events", gap));
});

claim("a listpack has the stated bytes", (open) => {
  const bytesAfter = (command) => Buffer.from(runFigure(open, "listpack", command).db.inspect("board").bytes);
  assert.match(bytesAfter("ZADD board 10 ana").toString("hex"), /^0e000000020083616e61040a01ff$/);
  const db = open();
  db.run("ZADD board 10 ana 20 bo 30 wei");
  assert.equal(
    db.inspect("board").bytes.length,
    stated("listpack", /set takes (\d+) bytes/, /只有 (\d+) 个字节/),
  );

  const bytesOfScore = (score) => {
    db.call("ZADD", "one", score, "ana");
    return db.inspect("one").bytes.length - 12;
  };
  assert.deepEqual([10, 127, 128, 1000, 1000.25].map(bytesOfScore), [2, 2, 3, 3, 9]);
});

claim("a sorted set converts at the stated limits, and only a rewrite packs it again", (open) => {
  const limit = stated("listpack", /up to \*\*(\d+)\*\* members/, /\*\*(\d+)\*\* 个成员/);
  const db = open();
  for (let nth = 0; nth < limit; nth++) db.call("ZADD", "board", nth, `user:${nth}`);
  assert.equal(encoding(db, "board"), "listpack");
  db.call("ZADD", "board", 0, "extra");
  db.call("ZREMRANGEBYRANK", "board", 2, -1);
  assert.equal(encoding(db, "board"), "skiplist");
  for (const text of lesson("listpack")) db.run(text.match(/`(ZUNIONSTORE [^`]*)`/)[1]);
  assert.equal(encoding(db, "board"), "listpack");

  const characters = stated("listpack", /(\d+) Chinese characters/, /(\d+) 个汉字/);
  db.call("ZADD", "board", 1, "字".repeat(characters - 1));
  assert.equal(encoding(db, "board"), "listpack");
  db.call("ZADD", "board", 1, "字".repeat(characters));
  assert.equal(encoding(db, "board"), "skiplist");
});

claim("the seeds of the skiplist's figures give the towers that the text describes", (open) => {
  const path = (db, score) =>
    eventsOf(db, "Advance", "ZRANGE", "board", score, 70, "BYSCORE").map(({ span }) => span);
  assert.deepEqual(path(runFigure(open, "skiplist", "board 70 70").db, 70), [1, 1, 1, 1, 1, 1]);
  const { db } = runFigure(open, "skiplist", "board 50 70");
  assert.deepEqual(path(db, 50), [4]);
  assert.equal(eventsOf(db, "Place", "ZADD", "board", 55, "max")[0].height, 2);
});

claim("towers average the stated height, and four times the members add about three hops", (open) => {
  const db = open();
  db.call("CONFIG", "SET", "zset-max-listpack-entries", 0);
  const heights = [];
  for (let nth = 0; nth < 4000; nth++)
    heights.push(eventsOf(db, "Place", "ZADD", "board", nth, nth)[0].height);
  const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
  const height = stated("skiplist", /average tower has ([\d.]+) levels/, /只有 ([\d.]+) 层/);
  assert.ok(Math.abs(mean(heights) - height) < 0.04);
  assert.ok(Math.abs(mean(heights.map((height) => Number(height > 1))) - 1 / 4) < 0.03);

  // One list's top levels are luck, so each size is averaged over many lists.
  const meanHops = (size) => {
    const hops = [];
    for (let list = 0; list < 40; list++) {
      db.call("DEL", "board");
      db.call("ZADD", "board", ...Array.from({ length: size }, (_, nth) => [nth, nth]).flat());
      for (let score = size / 16; score < size; score += size / 8)
        hops.push(eventsOf(db, "Advance", "ZRANGE", "board", score, score, "BYSCORE").length);
    }
    return mean(hops);
  };
  const added = (meanHops(1024) - meanHops(64)) / 2;
  assert.ok(added > 2.3 && added < 3.7, `${added} hops`);
});

claim("kills spill into wins, a rank needs REV, and halving lets the news lead", (open) => {
  const leader = (command, key) =>
    runFigure(open, "leaderboards", command).db.call("ZRANGE", key, 0, 0, "REV")[0];
  assert.equal(leader("ZINCRBY board 2 mei", "board"), "mei");
  assert.equal(leader("WEIGHTS 0.5", "hot"), "news");
  const { db, replies } = runFigure(open, "leaderboards", "ZREVRANK board bo");
  assert.doesNotMatch(replies[1], /"bo"/);
  assert.match(replies[2], /2\) "bo"/);
  assert.deepEqual(db.call("ZRANGE", "board", -2, 2, "REV"), []);
  assert.equal(stated("leaderboards", /about (\d+) points/, /积分到 (\d+) 左右/), Math.floor(2 ** 53 / 1e13));
});
