// What the page and the engine weigh.
import { engineBytes, firstVisitBytes, openSite } from "../browser.js";

const site = await openSite();
const kilobytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1000)} KB gzipped`;
for (const route of ["", "#/lesson/sets", "#/lab/window"])
  console.log(
    `first visit to /${route}: ${kilobytes(await firstVisitBytes(await site.newPage(), site.url + route))}`,
  );
console.log(`engine alone: ${kilobytes(engineBytes())}`);
await site.close();
