import init, { mount } from "./zscope.js";

await init();
mount(document.body, undefined, () => import("./land.js"));
