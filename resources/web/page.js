// Shows what the app has worked out beforehand. Without this script the page is one long text.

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
  for (const control of all(".dial :disabled:not([data-reset])", part)) {
    control.removeAttribute("disabled");
  }
  for (const row of all(".table tr.lit", part)) {
    around(row, ".table")?.scrollTo(0, row.offsetTop - 4 * row.offsetHeight);
  }
}

/** @type {(part: HTMLElement, html: string) => void} */
function fill(part, html) {
  part.innerHTML = html;
  takeUp(part);
}

// Phrases light what they name.

/** @type {(phrase: HTMLElement | null) => void} */
function light(phrase) {
  for (const lit of all("[data-tie].lit")) lit.classList.remove("lit");
  const rows = around(phrase, ".rows");
  for (const tied of rows ? all(`[data-tie="${phrase?.dataset.tie}"]`, rows) : []) {
    tied.classList.add("lit");
  }
}
for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, (event) => light(around(event.target, ".tie")));
}

// Controls.

/** @type {(dial: HTMLElement) => HTMLInputElement} */
const fieldOf = (dial) => /** @type {HTMLInputElement} */ (one("input, select", dial));

/** @type {(dial: HTMLElement, value: string | undefined) => void} */
function setDial(dial, value) {
  const field = fieldOf(dial);
  field.value = value ?? "";
  const label = JSON.parse(dial.dataset.labels ?? "")[field.value];
  if (field.type === "range") {
    field.setAttribute("aria-valuetext", label);
    one(".value", dial).textContent = label;
  }
  one("[data-reset]", dial).toggleAttribute("disabled", field.value === dial.dataset.own);
}

/** @type {(dial: HTMLElement, value: string | undefined) => Promise<void>} */
async function turn(dial, value) {
  const row = /** @type {HTMLElement} */ (around(dial, ".row"));
  // The values of each control were worked out with the other as the lesson has it.
  for (const each of all(".dial", row)) setDial(each, each === dial ? value : each.dataset.own);
  const scene = around(dial, ".scene");
  const { dials, texts } = await packedIn(scene ?? scenes[slide.scene]);
  const shown = dials[Number(dial.dataset.dial)][Number(fieldOf(dial).value)];
  const [shot, top] = [all(".shot", row).slice(-1)[0], dial.getBoundingClientRect().top];
  shot.style.minHeight = `${shot.offsetHeight}px`;
  fill(shot, texts[shown.shot]);
  fill(all(".words", row).slice(-1)[0], texts[scene ? shown.read : shown.shown]);
  fill(one("figure > .reply", row), texts[shown.reply]);
  // The control stays under the finger.
  (scene ? window : one("#slide")).scrollBy(0, dial.getBoundingClientRect().top - top);
}
on("input", ".dial", (dial) => turn(dial, fieldOf(dial).value));
on("click", ".dial", (dial, event) => {
  const { by, reset } = around(event.target, "button")?.dataset ?? {};
  if (by) turn(dial, String(Number(fieldOf(dial).value) + Number(by)));
  if (reset === undefined) return;
  fieldOf(dial).focus({ preventScroll: true });
  turn(dial, dial.dataset.own);
});

// Questions. Each reply is in the form already, and these only choose it.

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** Gives the number, or why it cannot be read. @type {(text: string) => number | string} */
function numberIn(text) {
  const parts = text.replace(/[−–]/g, "-").split("/");
  const typed = parts.map((part) => part.trim());
  if (typed.length > 2 || !typed.every((part) => DECIMAL.test(part))) {
    return "Type a decimal, such as 0.25, or a fraction, such as 1/4.";
  }
  const unclear = typed.find((part) => THOUSANDS.test(part));
  if (unclear) {
    const readings = ["", "."].map((mark) => unclear.replace(",", mark));
    return `${unclear} can be read in two ways. Type ${readings.join(" or ")}.`;
  }
  const [above, below = 1] = typed.map((part) => Number(part.replace(",", ".")));
  if (below === 0) return "A fraction cannot have 0 below its line.";
  return Number.isFinite(above / below) ? above / below : "That number is too large.";
}

/** @type {(form: HTMLElement, answer: string) => HTMLElement | string} */
function replyToNumber(form, answer) {
  const typed = numberIn(answer);
  if (typeof typed === "string") return typed;
  /** @type {(reply: HTMLElement) => number} */
  const distance = (reply) => Math.abs(typed - Number(reply.dataset.value));
  // Beyond 2⁵³ two whole numbers can be the same number here, so their digits are compared.
  /** @type {(reply: HTMLElement) => boolean} */
  const fits = (reply) =>
    Math.abs(typed) > Number.MAX_SAFE_INTEGER && Number(reply.dataset.reach) === 0
      ? answer.trim() === reply.dataset.value
      : distance(reply) <= Number(reply.dataset.reach);
  const near = all("[data-value]", form).filter(fits);
  near.sort((first, second) => distance(first) - distance(second));
  return (
    near.find((reply) => "settles" in reply.dataset) ?? near[0] ?? one("[data-otherwise]", form)
  );
}

/** @type {(form: HTMLElement) => string[]} */
const orderIn = (form) => all("[data-step]", form).map((step) => step.dataset.step ?? "");

/** @type {(form: HTMLElement) => HTMLElement} */
function replyToOrder(form) {
  const order = orderIn(form);
  const early = all("[data-step]", form).find((step, place) =>
    step.dataset.needs?.split(" ").some((needed) => order.indexOf(needed) > place),
  );
  early?.classList.add("early");
  return early ? one("template", early) : one("[data-settles]", form);
}

/** @type {(form: HTMLElement) => HTMLInputElement} */
const answerField = (form) =>
  /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (form).answer);

/** @type {(form: HTMLElement) => string} */
const answerIn = (form) =>
  form.dataset.kind === "order" ? orderIn(form).join(" ") : answerField(form).value;

/** @type {(form: HTMLElement) => string} */
const nameOf = (form) => `answer ${form.dataset.stamp}`;

/** @type {(form: HTMLElement) => void} */
function takeBackReply(form) {
  one(".reply", form).replaceChildren();
  for (const step of all(".early", form)) step.classList.remove("early");
}

/** @type {(form: HTMLElement) => void} */
function judge(form) {
  const [answer, { kind }] = [answerIn(form), form.dataset];
  kept(nameOf(form), answer);
  takeBackReply(form);
  let reply =
    kind === "number" ? replyToNumber(form, answer) : all("template", form)[Number(answer)];
  if (kind === "order") reply = replyToOrder(form);
  if (typeof reply === "string") return one(".reply", form).append(reply);
  fill(one(".reply", form), reply.innerHTML);
  const rows = around(form, ".rows");
  if (rows && "settles" in reply.dataset) {
    rows.classList.toggle("solved", "right" in reply.dataset);
    rows.querySelector("details.answer")?.setAttribute("open", "");
  }
}
on("change", 'form[data-kind="choice"]', judge);
on("input", 'form[data-kind="number"]', takeBackReply);
on("submit", "form", (form, event) => {
  event.preventDefault();
  if (answerIn(form)) judge(form);
});
on("click", "[data-move]", (button) => {
  const [step, form] = [around(button, "li"), around(button, "form")];
  const isUp = button.dataset.move === "-1";
  const other = isUp ? step?.previousElementSibling : step?.nextElementSibling;
  if (!step || !form || !other) return;
  // The neighbour moves, so that the button keeps the focus.
  isUp ? step.after(other) : step.before(other);
  takeBackReply(form);
});
for (const form of all("form")) {
  const answer = kept(nameOf(form));
  if (!answer) continue;
  if (form.dataset.kind !== "order") answerField(form).value = answer;
  else
    one(".steps", form).append(...answer.split(" ").map((at) => one(`[data-step="${at}"]`, form)));
  judge(form);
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

// Slides. Their address is that of the scene, and then the step, as in #scene-margins/3.

const slide = { scene: 0, step: 0, steps: 1 };
const stage = one("#slide");
/** Gives the scene back its own rows, which the slide of an exercise borrows. */
let giveBack = () => {};
/** Presses wait for one another, since a scene takes a moment to unpack. */
let turning = Promise.resolve();

function fitSlide() {
  const largest = Math.min(innerWidth / 44, innerHeight / 25);
  const least = 14;
  for (let size = Math.max(largest, 17); ; size *= 0.95) {
    stage.style.fontSize = `${size}px`;
    if (size * 0.95 < least || stage.scrollHeight <= stage.clientHeight) break;
  }
}

/** @type {(number: number, step: number) => Promise<void>} */
async function showSlide(number, step) {
  const scene = scenes[number];
  const { slides, texts } = await packedIn(scene);
  const answer = scene.matches(".exercise:not(.task)") ? 1 : 0;
  const steps = slides.length + (scene.matches(".exercise") ? 1 + answer : 0);
  Object.assign(slide, { scene: number, step: Math.min(step, steps - 1), steps });
  giveBack();
  const [rows, shown] = [one(".rows", stage), slides[slide.step]];
  one("h2", stage).textContent = one("h3", scene).textContent;
  stage.className = scene.className.replace("scene", "");
  if (shown) {
    const reserved = `<div class="reserved" inert>${texts[shown.whole]}</div>`;
    const words = `<div class="text reserving"><div class="words">${texts[shown.words]}</div>${reserved}</div>`;
    fill(rows, `<div class="row">${words}${texts[shown.figure]}</div>`);
  } else {
    const own = one(".rows", scene);
    rows.replaceWith(own);
    giveBack = () => {
      own.replaceWith(rows);
      scene.append(own);
      giveBack = () => {};
    };
    if (answer) one("details.answer", own).toggleAttribute("open", slide.step === steps - 1);
  }
  one("#count").textContent = scene.dataset.place ?? "";
  history.replaceState(null, "", `#${scene.id}/${slide.step + 1}`);
  kept("place", scene.id);
  stage.scrollTo(0, 0);
  fitSlide();
  if (!around(document.activeElement, "#slides")) one("#slides").focus();
  await Promise.allSettled(
    all("img", stage).map((img) => /** @type {HTMLImageElement} */ (img).decode()),
  );
  fitSlide();
}

/** @type {(where: () => [number, number] | null) => void} */
function goTo(where) {
  turning = turning.then(async () => {
    const place = one("#slides").hidden ? null : where();
    if (place) await showSlide(...place);
  });
}

/** @type {(way: number) => void} */
const press = (way) =>
  goTo(() => {
    const step = slide.step + way;
    if (step >= 0 && step < slide.steps) return [slide.scene, step];
    return scenes[slide.scene + way] ? [slide.scene + way, way > 0 ? 0 : Infinity] : null;
  });

const leaveSlides = () => turning.then(() => location.assign(`#${scenes[slide.scene].id}`));

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowRight: () => press(1),
  PageDown: () => press(1),
  " ": () => press(1),
  ArrowLeft: () => press(-1),
  PageUp: () => press(-1),
  Home: () => goTo(() => [0, 0]),
  End: () => goTo(() => [scenes.length - 1, Infinity]),
  Escape: leaveSlides,
};
document.addEventListener("keydown", (event) => {
  if (one("#slides").hidden || definition.open) return;
  if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[event.key]) return;
  // A clicker sends the page keys, which always turn. Other keys belong to a control in hand.
  const takers = event.key === " " ? "input, select, button, summary" : "input, select";
  if (!/^(Page|Escape)/.test(event.key) && around(event.target, takers)) return;
  event.preventDefault();
  KEYS[event.key]();
});

/** @type {Touch | null} */
let touch = null;
stage.addEventListener("touchstart", (event) => {
  const isPanning = event.touches.length > 1 || (visualViewport?.scale ?? 1) > 1;
  touch = isPanning || around(event.target, ".dial, .table, .wide") ? null : event.touches[0];
});
stage.addEventListener("touchend", (event) => {
  if (!touch) return;
  const across = event.changedTouches[0].clientX - touch.clientX;
  const down = event.changedTouches[0].clientY - touch.clientY;
  if (Math.abs(across) > Math.max(50, 2 * Math.abs(down))) press(-Math.sign(across));
});
on("click", "#on", () => press(1));
on("click", "#back", () => press(-1));
on("click", "#leave", leaveSlides);
on("click", "#present", () => location.assign(`#${(inSight() ?? lastPlace() ?? scenes[0]).id}/1`));
addEventListener("resize", () => {
  for (const shot of all(".shot[style]")) shot.removeAttribute("style");
  if (!one("#slides").hidden) fitSlide();
});

// The place. One chapter shows at a time, and the address says which.

const inSight = () =>
  scenes.find((scene) => scene.getBoundingClientRect().bottom > innerHeight / 3);
const lastPlace = () => scenes.find((scene) => scene.id === kept("place"));

function followAddress() {
  const [name, step] = location.hash.slice(1).split("/");
  const target = document.getElementById(name) ?? one("#contents");
  const view = around(target, "main > *") ?? one("#contents");
  const number = step ? scenes.indexOf(target) : -1;
  giveBack();
  for (const each of views) each.hidden = each !== view;
  one("#slides").hidden = number < 0;
  root.classList.toggle("presenting", number >= 0);
  for (const behind of all("main, #bar")) behind.inert = number >= 0;
  if (number >= 0) return goTo(() => [number, Math.max(Number.parseInt(step, 10) - 1 || 0, 0)]);
  const last = lastPlace();
  one("#resume").hidden = !last;
  if (last) {
    const link = Object.assign(document.createElement("a"), {
      href: `#${last.id}`,
      className: "button",
    });
    link.append(`Go on with “${one("h3", last).textContent}”`);
    one("#resume").replaceChildren(link);
  }
  takeUp(view);
  target === view ? scrollTo(0, 0) : target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// The address follows the reading, so that Back and a reload return to the scene.
let scrolling = 0;
function notePlace() {
  const scene = one("#slides").hidden && inSight();
  if (!scene) return;
  kept("place", scene.id);
  history.replaceState(null, "", `#${scene.id}`);
}
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(notePlace, 300);
});
on("click", 'a[href^="#"]', notePlace);

history.scrollRestoration = "manual";
for (const button of all("#bar button")) button.hidden = false;
addEventListener("hashchange", followAddress);
followAddress();
