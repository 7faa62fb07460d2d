// Starts the page. It is a classic script, since a browser loads no module from disk and could not say so.
import "./element.js";
import { explainFailure, findObstacle, loadApp } from "./startup.js";

const placeholder = /** @type {HTMLElement} */ (document.querySelector(".startup"));
const [heading, ...waitingText] = placeholder.children;
const language = /[?&]lang=([\w-]+)/.exec(location.href)?.[1] ?? navigator.language;

/** @param {string | undefined} obstacle */
function showFailure(obstacle) {
  placeholder.textContent = "";
  placeholder.append(heading, explainFailure(obstacle, language, retry));
}

function retry() {
  placeholder.replaceChildren(heading, ...waitingText);
  start();
}

async function start() {
  const obstacle = findObstacle();
  const app = obstacle ? undefined : await loadApp(language).catch(() => undefined);
  if (!app) return showFailure(obstacle);
  placeholder.remove();
  app.watchForBreakdown();
  app.mountPage(document.body);
}

start();
