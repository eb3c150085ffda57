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
  if (shown && slide.step)
    one(".words", rows)
      .querySelector(":scope > :last-child > :last-child")
      ?.scrollIntoView({ block: "nearest" });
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
  const takers =
    event.key === " " ? "input, select, button, summary" : "input:not([type=radio]), select";
  if (!/^(Page|Escape)/.test(event.key) && around(event.target, takers)) return;
  event.preventDefault();
  KEYS[event.key]();
});

/** @type {Touch | null} */
let touch = null;
stage.addEventListener("touchstart", (event) => {
  const isPanning = event.touches.length > 1 || (visualViewport?.scale ?? 1) > 1;
  const part = around(event.target, ".table, .wide, p");
  const slides = around(event.target, ".dial") || (part && part.scrollWidth > part.clientWidth + 1);
  touch = isPanning || slides ? null : event.touches[0];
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
for (const kind of ["toggle", "change", "submit"]) {
  stage.addEventListener(kind, () => requestAnimationFrame(fitSlide), true);
}
addEventListener("resize", () => one("#slides").hidden || fitSlide());
