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
  dial.classList.toggle("turned", field.value !== dial.dataset.own);
}

/** @type {(dial: HTMLElement, value: string | undefined) => Promise<void>} */
async function turn(dial, value) {
  const row = /** @type {HTMLElement} */ (around(dial, ".row"));
  // The values of each control were worked out with the other at rest.
  for (const each of all(".dial", row)) setDial(each, each === dial ? value : each.dataset.resting);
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

let playing = 0;
function stopPlaying() {
  clearInterval(playing);
  for (const button of all("[data-play]")) button.setAttribute("aria-pressed", "false");
}

/** Plays a run to its end, in ten seconds at most. @type {(dial: HTMLElement) => void} */
function play(dial) {
  const field = fieldOf(dial);
  const advance = () => {
    if (dial.isConnected)
      turn(dial, String(field.value === field.max ? 0 : Number(field.value) + 1));
    if (!dial.isConnected || field.value === field.max) stopPlaying();
  };
  one("[data-play]", dial).setAttribute("aria-pressed", "true");
  playing = setInterval(advance, Math.min(900, 10_000 / Number(field.max)));
  advance();
}

on("input", ".dial", (dial) => {
  stopPlaying();
  turn(dial, fieldOf(dial).value);
});
on("click", ".dial button", (button) => {
  const [dial, { by, reset }] = [around(button, ".dial"), button.dataset];
  const starts = button.getAttribute("aria-pressed") === "false";
  stopPlaying();
  if (!dial) return;
  if (starts) play(dial);
  if (by) turn(dial, String(Number(fieldOf(dial).value) + Number(by)));
  if (reset === undefined) return;
  fieldOf(dial).focus({ preventScroll: true });
  turn(dial, dial.dataset.own);
});
