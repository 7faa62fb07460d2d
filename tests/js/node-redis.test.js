// node-redis with its defaults, which speak RESP3.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createClient } from "redis";
import { serveEngine } from "./served-engine.js";

/** @param {import("node:test").TestContext} t */
async function connect(t) {
  const { db, host, port, close } = await serveEngine();
  const redis = createClient({ socket: { host, port } });
  t.after(() => {
    redis.destroy();
    close();
  });
  await redis.connect();
  return { db, redis };
}

test("a sorted set makes the round trip", async (t) => {
  const { db, redis } = await connect(t);
  assert.equal((await redis.clientInfo()).resp, 3);
  const members = [
    { value: "张三", score: -Infinity },
    { value: "ana", score: 2.5 },
    { value: "mei", score: 10 },
  ];
  assert.equal(await redis.zAdd("board", members), 3);
  assert.deepEqual(await redis.zRangeWithScores("board", 0, -1), members);
  assert.equal(await redis.zIncrBy("board", 0.25, "ana"), 2.75);
  assert.equal(await redis.zScore("board", "nobody"), null);
  assert.deepEqual(await redis.zPopMax("board"), members[2]);
  assert.equal(db.call("ZSCORE", "board", "ana"), "2.75");
});

test("maps and sets keep their types inside a transaction", async (t) => {
  const { redis } = await connect(t);
  const transaction = redis
    .multi()
    .hSet("cart", { tea: 2 })
    .hGetAll("cart")
    .sAdd("tags", "new")
    .sMembers("tags");
  const [, cart, , tags] = await transaction.exec();
  assert.deepEqual([{ ...cart }, tags], [{ tea: "2" }, ["new"]]);
});

test("a subscriber gets a push, and can still send commands", async (t) => {
  const { db, redis } = await connect(t);
  let receive;
  const received = new Promise((resolve) => (receive = resolve));
  await redis.subscribe("news", receive);
  assert.equal(await redis.incr("visits"), 1);
  assert.equal(db.call("PUBLISH", "news", "hello"), 1);
  assert.equal(await received, "hello");
});
