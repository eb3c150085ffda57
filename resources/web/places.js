// The place. One chapter shows at a time, and the address says which.

const inSight = () =>
  scenes.find((scene) => scene.getBoundingClientRect().bottom > innerHeight / 3);
const lastPlace = () => scenes.find((scene) => scene.id === kept("place"));

/** To where it was left, as a share of its height, if the history knows. @type {(part: HTMLElement) => void} */
function returnTo(part) {
  const { top, height } = part.getBoundingClientRect();
  if (typeof history.state === "number") scrollBy(0, top + history.state * height);
  else part.scrollIntoView();
}

function followAddress() {
  const [name, step] = location.hash.slice(1).split("/");
  const target = document.getElementById(name) ?? one("#contents");
  const view = around(target, "main > *") ?? one("#contents");
  const number = step ? scenes.indexOf(target) : -1;
  giveBack();
  definition.close();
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
  target === view ? scrollTo(0, 0) : returnTo(target);
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// The address follows the reading, so that Back and a reload return to the same words.
let scrolling = 0;
function notePlace() {
  const scene = one("#slides").hidden && inSight();
  if (!scene) return;
  kept("place", scene.id);
  const { top, height } = scene.getBoundingClientRect();
  history.replaceState(-top / height, "", `#${scene.id}`);
}
addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(notePlace, 300);
});
on("click", 'a[href^="#"]', notePlace);

// Turning a phone changes the height of every scene.
let width = innerWidth;
addEventListener("resize", () => {
  if (width === innerWidth) return;
  width = innerWidth;
  for (const shot of all(".shot[style]")) shot.removeAttribute("style");
  const scene = scenes.find(({ id }) => location.hash === `#${id}`);
  if (scene) returnTo(scene);
});

history.scrollRestoration = "manual";
root.classList.add("scripted");
addEventListener("hashchange", followAddress);
followAddress();
