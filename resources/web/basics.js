// What the page's scripts share. They run as one module, and only show what the app has worked out
// beforehand. Without them the page is one long text.

/** @typedef {{words: number, whole: number, figure: number}} Slide */
/** @typedef {{shot: number, read: number, shown: number, reply: number}} Value */
/** @typedef {{slides: Slide[], dials: Value[][], texts: string[]}} Packed The numbers index `texts`. */

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(inner: EventTarget | null, selector: string) => HTMLElement | null} */
const around = (inner, selector) => (inner instanceof Element ? inner.closest(selector) : null);

/**
 * Calls `act` with the element that matches, for each such event inside one.
 * @type {(kind: string, selector: string, act: (found: HTMLElement, event: Event) => void) => void}
 */
const on = (kind, selector, act) =>
  document.addEventListener(kind, (event) => {
    const found = around(event.target, selector);
    if (found) act(found, event);
  });

const scenes = all(".scene");
const views = all("main > *");

// What the browser keeps. It may refuse to, and then the page works without.

const STORE = `StatLearn ${location.pathname} `;

/** @type {(name: string, value?: string) => string | null} */
function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(STORE + name, value);
    return localStorage.getItem(STORE + name);
  } catch {
    return null;
  }
}

/** @type {Map<HTMLElement, Promise<Packed>>} */
const unpacked = new Map();

/** @type {(scene: HTMLElement) => Promise<Packed>} */
function packedIn(scene) {
  let content = unpacked.get(scene);
  if (!content) {
    const bytes = Uint8Array.from(atob(scene.dataset.packed ?? ""), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    content = new Response(stream).json();
    unpacked.set(scene, content);
  }
  return content;
}

/** Brings new parts to life. @type {(part: ParentNode) => void} */
function takeUp(part) {
  for (const picture of all("img:not([src])", part)) {
    const holder = one(`img[src][data-picture="${picture.dataset.picture}"]`);
    picture.setAttribute("src", holder.getAttribute("src") ?? "");
  }
  for (const control of all(".dial :disabled", part)) control.removeAttribute("disabled");
  for (const row of all(".table tr.lit", part)) {
    around(row, ".table")?.scrollTo(0, row.offsetTop - 4 * row.offsetHeight);
  }
}

/** @type {(part: HTMLElement, html: string) => void} */
function fill(part, html) {
  part.innerHTML = html;
  takeUp(part);
}

// The glossary and the theme.

const definition = /** @type {HTMLDialogElement} */ (one("#definition"));
on("click", ".term", (term, event) => {
  event.preventDefault();
  one("dl", definition).innerHTML = one(term.getAttribute("href") ?? "").innerHTML;
  if (!definition.open) definition.showModal();
});
on("click", "#definition", (_, event) => around(event.target, ".term") || definition.close());

const root = document.documentElement;
const chosenTheme = kept("theme");
if (chosenTheme) root.dataset.theme = chosenTheme;
on("click", "#theme", () => {
  root.dataset.theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  kept("theme", root.dataset.theme);
});
