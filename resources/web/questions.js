// Questions. Each reply is in the form already, and these only choose it.

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const WHOLE = /^[-+]?\d+$/;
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

/** @type {(reply: HTMLElement) => boolean} */
const isExactAndWhole = ({ dataset }) =>
  Number(dataset.reach) === 0 && WHOLE.test(dataset.value ?? "");

/** @type {(form: HTMLElement, answer: string) => HTMLElement | string} */
function replyToNumber(form, answer) {
  const typed = numberIn(answer);
  if (typeof typed === "string") return typed;
  /** @type {(reply: HTMLElement) => number} */
  const distance = (reply) => Math.abs(typed - Number(reply.dataset.value));
  let near = all("[data-value]", form).filter(
    (reply) => distance(reply) <= Number(reply.dataset.reach),
  );
  // Beyond 2⁵³ two whole numbers can be the same number here, so their digits are compared.
  if (Math.abs(typed) > Number.MAX_SAFE_INTEGER && near.some(isExactAndWhole)) {
    const digits = answer.trim().replace(/[−–]/, "-");
    if (!WHOLE.test(digits)) return "Type so large a whole number with all its digits.";
    near = near.filter(
      (reply) => !isExactAndWhole(reply) || BigInt(digits) === BigInt(reply.dataset.value ?? ""),
    );
  }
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
  around(form, ".row")?.classList.remove("solved");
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
  const row = around(form, ".row");
  // The answer opens by itself if it adds anything to the reply.
  const adds = row?.querySelector("details.answer .words > *, figure + figure");
  if (!row || !("settles" in reply.dataset) || ("right" in reply.dataset && !adds)) return;
  row.classList.toggle(
    "solved",
    "right" in reply.dataset && !!row.querySelector("details.answer .words > *"),
  );
  one("details.answer", row).setAttribute("open", "");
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
