// What the page and the engine weigh. Chinese has the larger words.
import { readCourse } from "../bundle/course.js";
import { engineBytes, firstVisitBytes, openSite } from "../browser.js";

const site = await openSite();
const kilobytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1000)} KB gzipped`;
const lessons = readCourse("zh").map(({ id }) => `lesson/${id}`);
for (const route of ["play", "", "lab/race", ...lessons]) {
  const page = await site.newPage();
  const bytes = await firstVisitBytes(page, `${site.url}?lang=zh#/${route}`);
  console.log(`first visit to #/${route}: ${kilobytes(bytes)}`);
  await page.close();
}
console.log(`engine alone: ${kilobytes(engineBytes())}`);
await site.close();
