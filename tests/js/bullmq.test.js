// BullMQ, whose scripts use cmsgpack, sorted sets and streams.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Queue, QueueEvents, Worker } from "bullmq";
import { serveEngine } from "./served-engine.js";

test("a delayed job waits in a sorted set, and then reaches its worker", async (t) => {
  const { db, host, port, close } = await serveEngine();
  const options = { connection: { host, port } };
  const queue = new Queue("mail", options);
  const events = new QueueEvents("mail", { ...options, lastEventId: "0" });
  const worker = new Worker("mail", async (job) => `sent to ${job.data.to}`, { ...options, autorun: false });
  t.after(async () => {
    await Promise.all([worker.close(), events.close(), queue.close()]);
    close();
  });
  const completed = once(events, "completed");

  const job = await queue.add("welcome", { to: "张三" }, { delay: 300 });
  assert.deepEqual(db.call("ZRANGE", "bull:mail:delayed", 0, -1), [job.id]);

  const failed = once(worker, "error").then(([error]) => Promise.reject(error));
  worker.run();
  const [{ jobId, returnvalue }] = await Promise.race([completed, failed]);
  assert.deepEqual([jobId, returnvalue], [job.id, "sent to 张三"]);
  assert.ok((await queue.getJob(job.id)).processedOn >= job.timestamp + 300);
  assert.deepEqual(await queue.getJobCounts("delayed", "completed"), { delayed: 0, completed: 1 });
});
