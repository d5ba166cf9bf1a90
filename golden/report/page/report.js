// The list of results, the filter, the details and the keys.
"use strict";

const run = JSON.parse(byId("results").textContent);
const results = run.results.map((result) => ({images: {}, causes: [], ...result}));
const viewer = new Viewer();
const hiddenStatuses = new Set();
let current = -1;

const causeOf = (result) => String(result.causes[0]?.detail ?? "");

const rows = results.map((result, index) => {
  const id = result.images.actual ?? result.images.expected;
  const thumbnail = id ? [element("img", {loading: "lazy", src: `images/${id}.png`, alt: ""})] : [];
  const text = element(
      "span", {}, element("bdi", {}, result.name),
      element("small", {}, `${result.status}: ${causeOf(result) || result.summary}`));
  return element(
      "li", {className: result.status},
      element("button", {title: result.name, onclick: () => select(index)}, ...thumbnail, text));
});

function detailRows(result) {
  const lines = [
    ...result.warnings.map((line) => `warning: ${line}`),
    ...result.details.filter((line) => !line.startsWith("cause: "))
  ];
  const grouped = new Map();
  for (const line of lines) {
    const [, label, text] = line.match(/^(\w+): (.*)$/s) ?? [line, "", line];
    grouped.set(label, [...(grouped.get(label) ?? []), text]);
  }
  return [...grouped].flatMap(([label, texts]) => {
    const text = texts.join(" · ");
    const content = label === "approve" ? [element("code", {}, text), copyButton(text)] : [text];
    return [element("dt", {}, label), element("dd", {className: label === "warning" ? "warning" : ""}, ...content)];
  });
}

/** @param {number} index */
function select(index) {
  const result = results[index];
  if (!result) return;
  rows[current]?.firstChild.removeAttribute("aria-current");
  rows[index].firstChild.setAttribute("aria-current", "true");
  byId("list").scrollTop +=
      Math.min(0, rows[index].getBoundingClientRect().top - byId("list").getBoundingClientRect().top) +
      Math.max(0, rows[index].getBoundingClientRect().bottom - byId("list").getBoundingClientRect().bottom);
  current = index;
  Object.assign(byId("status"), {className: `badge ${result.status}`, textContent: result.status});
  byId("name").textContent = result.name;
  byId("summary").textContent = result.summary + (causeOf(result) && ":");
  byId("cause").textContent = causeOf(result);
  byId("details").replaceChildren(...detailRows(result));
  if (result.status === "passed" && !Object.keys(result.images).length) {
    byId("details").append(
        element("dt", {}, "images"), element("dd", {}, "left out of the report; --report-all keeps them"));
  }
  history.replaceState(null, "", `#${encodeURIComponent(result.name)}`);
  viewer.show(result);
}

/** @param {number} direction */
function step(direction) {
  let index = current + direction;
  while (rows[index]?.hidden) index += direction;
  select(index);
}

function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  for (const [index, result] of results.entries()) {
    const text = `${result.name} ${result.status} ${causeOf(result)}`.toLowerCase();
    rows[index].hidden = hiddenStatuses.has(result.status) || !words.every((word) => text.includes(word));
  }
  const first = rows.findIndex((row) => !row.hidden);
  byId("no-match").hidden = first >= 0;
  if (!rows[current] || rows[current].hidden) select(first);
}

/** @param {[string, number]} entry */
function statusButton([status, count]) {
  const button = element("button", {className: status, ariaPressed: "true"}, `${count} ${status}`);
  button.onclick = () => {
    if (!hiddenStatuses.delete(status)) hiddenStatuses.add(status);
    button.ariaPressed = String(!hiddenStatuses.has(status));
    applyFilter();
  };
  return button;
}

const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1]
};
const KEYS = {
  j: () => step(1),
  ArrowDown: () => step(1),
  k: () => step(-1),
  ArrowUp: () => step(-1),
  ArrowLeft: () => viewer.moveSlider(-2),
  ArrowRight: () => viewer.moveSlider(2),
  "+": () => viewer.zoom(2),
  "=": () => viewer.zoom(2),
  "-": () => viewer.zoom(0.5),
  0: () => viewer.fit(),
  f: () => viewer.choose(MODES[2]),
  w: () => viewer.showWorst(),
  t: toggleTheme,
  "/": () => byId("filter").focus(),
  "?": () => byId("keys").showModal(),
  ...Object.fromEntries(MODES.map((mode, index) => [index + 1, () => viewer.choose(mode)])),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
  if (event.target === byId("filter") && event.key !== "ArrowUp" && event.key !== "ArrowDown") {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const arrow = event.shiftKey && ARROWS[event.key];
  if (arrow)
    viewer.inspect((viewer.spot ?? [0, 0]).map((value, axis) => value + arrow[axis]));
  else if (Object.hasOwn(KEYS, event.key))
    KEYS[event.key]();
  else
    return;
  event.preventDefault();
}

function selectFromAddress() {
  select(results.findIndex((result) => `#${encodeURIComponent(result.name)}` === location.hash));
}

document.title = `${run.summary} · goldenhour`;
Object.assign(byId("headline"), {className: run.pass ? "passed" : "failed", textContent: run.summary});
byId("context").textContent =
    run.shard ? `${run.command}, shard ${run.shard.index} of ${run.shard.count}` : run.command;
byId("statuses").append(...Object.entries(run.counts).filter(([, count]) => count).map(statusButton));
for (const row of rows) byId("list").append(row);
byId("filter").oninput = applyFilter;
byId("show-keys").onclick = KEYS["?"];
document.onkeydown = onKey;
window.onhashchange = selectFromAddress;
document.querySelector("main").hidden = !results.length;
selectFromAddress();
applyFilter();
