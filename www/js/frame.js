// embed.html: one widget, whose attributes come from the address.
import "./element.js";

const { commands = "", ...attributes } = Object.fromEntries(
  new URLSearchParams(location.hash.slice(1) || location.search),
);
const widget = document.createElement("z-scope");
for (const [name, value] of Object.entries(attributes)) {
  if (/^(?!on|style$)[a-z-]+$/.test(name)) widget.setAttribute(name, value);
}
widget.textContent = commands;
document.body.style.margin = widget.style.margin = "0";
document.body.append(widget);
addEventListener("hashchange", () => location.reload());
