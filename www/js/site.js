// What the site round a widget says of its theme and language.

const THEME_ATTRIBUTES = [
  "data-theme",
  "saved-theme",
  "data-bs-theme",
  "data-color-mode",
  "data-md-color-scheme",
];
const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** @param {Element} element */
export function isDarkAround(element) {
  const marks = THEME_ATTRIBUTES.map((name) => element.closest(`[${name}]`)?.getAttribute(name));
  if (
    element.closest(".dark, .theme-dark, html.navy, html.coal, html.ayu") ||
    marks.includes("dark") ||
    marks.includes("slate")
  )
    return true;
  if (marks.includes("light")) return false;
  const scheme = getComputedStyle(element).colorScheme;
  return scheme.includes("dark") && (!scheme.includes("light") || matchMedia(PREFERS_DARK).matches);
}

/** @param {() => void} onChange Called when the theme or the language may have changed. */
export function watchSite(onChange) {
  const html = document.documentElement;
  const attributeFilter = [...THEME_ATTRIBUTES, "lang", "theme"];
  new MutationObserver(onChange).observe(html, { subtree: true, attributeFilter });
  for (const root of [html, document.body ?? document.head]) {
    new MutationObserver(onChange).observe(root, { attributeFilter: ["class", "style"] });
  }
  // Not addEventListener, which would throw in an old Safari before it could be told that it is too old.
  matchMedia(PREFERS_DARK).addListener(onChange);
}
