// Forms are sent in the background, and the page that comes back takes this one's place.
import { explore } from "./explorer.js";
import { announce, fetched, inTurn } from "./requests.js";
import { wrapFormulas } from "./wrapping.js";

const PAUSE = 250; // milliseconds without typing, before a draft is saved and read back
const WARNINGS = [300, 60]; // seconds left
const main = document.getElementById("main");
const unsaved = new Map(); // a timer for each form
let ticking, isSending = false;

function saveDraft(form) {
  clearTimeout(unsaved.get(form));
  unsaved.delete(form);
  const fields = new FormData(form);
  inTurn(async () => {
    const page = await fetched(form.dataset.draft, fields);
    form.querySelector(".reading")?.replaceChildren(...page.body.childNodes);
    wrapFormulas(form);
  });
}

function send(form, button) {
  if (isSending) return;
  isSending = true;
  [...unsaved.keys()].forEach(saveDraft);
  const fields = new FormData(form, button);
  main.setAttribute("aria-busy", "true");
  inTurn(async () => {
    try {
      show(await fetched(form.getAttribute("action"), fields), button);
    } finally {
      isSending = false;
      main.removeAttribute("aria-busy");
    }
  });
}

const news = () => [...main.querySelectorAll("[data-announce]")];
const view = () => JSON.stringify(main.querySelector("h1").dataset);

function show(page, button) {
  const [known, before] = [new Set(news().map((one) => one.dataset.announce)), view()];
  const opened = new Set([...main.querySelectorAll("section:has(details[open])")].map((s) => s.id));
  const part = button?.closest("section")?.id;
  document.title = page.title;
  document.querySelector("nav").replaceWith(page.querySelector("nav"));
  main.replaceChildren(...page.getElementById("main").childNodes);
  startClock();
  wrapFormulas(main);
  if (view() !== before) {
    const heading = main.querySelector("h1");
    history.pushState(null, "", heading.dataset.address);
    heading.focus();
    scrollTo(0, 0);
    return;
  }
  for (const id of opened) main.querySelector(`#${id} details`)?.setAttribute("open", "");
  let fresh = news().filter((one) => !known.has(one.dataset.announce));
  if (!fresh.length) fresh = [...main.querySelectorAll(`#${part} .verdict`)];
  announce(fresh.map((one) => one.textContent).join(" "));
  focusNext(part);
  main.querySelector(`#${part} .comparison`)?.scrollIntoView({ block: "nearest" });
  fresh[0]?.scrollIntoView({ block: "nearest" });
}

function focusNext(part) {
  const places = [".current textarea", ".current :checked", ".current [name=answer]", "[name=met]"];
  const next = places.map((place) => main.querySelector(place)).find(Boolean)
    ?? main.querySelector(main.querySelector(".total") ? `#${part} summary` : ".onward button");
  next?.focus({ preventScroll: true });
  if (next?.type === "textarea") next.setSelectionRange(next.value.length, next.value.length);
}

function startClock() {
  clearInterval(ticking);
  const clock = main.querySelector(".clock");
  if (!clock) return;
  const end = Date.now() + 1000 * clock.dataset.seconds;
  let before = Infinity;
  const tick = () => {
    const left = Math.max(0, Math.floor((end - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    clock.classList.toggle("late", left <= WARNINGS.at(-1));
    if (WARNINGS.some((moment) => left <= moment && moment < before)) announce(clock.textContent);
    before = left;
    if (!left) {
      clearInterval(ticking);
      send(document.getElementById("hand-in"));
    }
  };
  ticking = setInterval(tick, 250);
  tick();
}

function isReady() {
  const blank = [...main.querySelectorAll("form[data-draft]")]
    .filter((form) => !new FormData(form).getAll("answer").join("").trim())
    .map((form) => form.closest("section").id.replace("part-", ""));
  return !blank.length || confirm(`Still blank: ${blank.join(", ")}. Hand in anyway?`);
}

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.method === "post" && (form.id !== "hand-in" || isReady())) send(form, event.submitter);
});

main.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.dataset.draft) return;
  if (target.type === "textarea") {
    delete target.dataset.wrongLine;
    target.rows = Math.min(20, Math.max(2, target.value.split("\n").length));
  }
  clearTimeout(unsaved.get(form));
  unsaved.set(form, setTimeout(saveDraft, PAUSE, form));
});

main.addEventListener("keydown", (event) => {
  const check = event.target.form?.querySelector("[value=check]");
  if (check && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    check.click();
  }
});

addEventListener("pagehide", () => {
  for (const form of unsaved.keys()) {
    navigator.sendBeacon(form.dataset.draft, new URLSearchParams(new FormData(form)));
  }
});
// A link within the page also counts as a step in history, and needs no new page.
addEventListener("popstate", () => location.hash || location.reload());
addEventListener("resize", () => wrapFormulas(main));
main.addEventListener("toggle", () => wrapFormulas(main), true);
document.fonts.ready.then(() => wrapFormulas(main));

startClock();
if (document.getElementById("sliders")) explore(document.getElementById("sliders"));
