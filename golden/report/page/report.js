// The list of results, the filter, the marks, the details, the keys and the address.
"use strict";

const run = JSON.parse(byId("results").textContent);
const results = run.results.map((result) => ({
                                  images: {},
                                  causes: [],
                                  objects: [],
                                  ...result,
                                  // A missing image is "new" or "deleted" where that is known.
                                  label: result.change ?? result.status
                                }));
const viewer = new Viewer(writeAddress);
let current = -1;
/** The one label that the list shows, or null for all. */
let shownLabel = null;

const causeOf = (result) => String(result.causes[0]?.detail ?? "");
const objectName = (object) => object.object || object.layer;

const rows = results.map((result, index) => {
  const src = `images/${encodeURIComponent(result.pack)}.png`;
  const thumbnail = result.pack ? element("img", {loading: "lazy", src, alt: ""}) : element("i", {});
  const text = element(
      "span", {}, element("bdi", {}, result.name),
      element("small", {}, element("b", {}, result.label), ` ${causeOf(result) || result.summary}`));
  const open = () => {
    showList(false);
    select(index);
  };
  const button = element("button", {title: result.name, onclick: open}, thumbnail, text);
  const box = element("input", {type: "checkbox", ariaLabel: `Mark ${result.name}`, onchange: showMarks});
  const item = element("li", {className: result.status}, button, element("label", {hidden: !result.approve}, box));
  const words = [
    result.name, result.status, result.label, result.causes.length ? "" : result.summary, result.device,
    ...result.causes.flatMap((cause) => [cause.kind, cause.detail]),
    ...result.objects.flatMap((object) => [object.object, object.layer])
  ];
  return {result, item, button, box, words: words.join(" ").toLowerCase()};
});

const shownRows = () => rows.filter((row) => !row.item.hidden);

/** A phone has room for the list or for a result. @param {boolean} shown */
function showList(shown) {
  byId("show-list").ariaExpanded = String(document.body.classList.toggle("listing", shown));
}

function showMarks() {
  const marked = rows.filter((row) => row.box.checked).map((row) => row.result);
  byId("marked").hidden = !marked.length;
  byId("marked-count").textContent = `${marked.length} marked`;
  byId("marked-command").replaceChildren(commandBox(approveCommand(marked)));
  byId("mark").ariaPressed = String(Boolean(rows[current]?.box.checked));
}

/** Marks them all, or clears them if they all are marked. */
function toggleMarks(chosen) {
  const approvable = chosen.filter((row) => row?.result.approve), checked = approvable.some((row) => !row.box.checked);
  for (const row of approvable) row.box.checked = checked;
  showMarks();
}

/** The buttons that zoom to what is wrong. */
function targetButtons(result) {
  if (!result.pack || !result.max_at) return [];
  const worst = {id: "worst", title: "Key w", onclick: () => viewer.goToPixel(result.max_at)};
  return [
    element("button", worst, "Worst pixel"),
    ...result.objects.map(
        (object) => element(
            "button", {className: "object", title: "Key o", onclick: () => viewer.goToPixel(object.at, object.bounds)},
            element("bdi", {}, objectName(object)),
            element("small", {}, `${object.object ? `${object.layer}, ` : ""}${object.pixels} px`)))
  ];
}

function showNextObject() {
  const objects = results[current]?.objects ?? [];
  const shown = objects.findIndex((object) => viewer.pinned && object.at.join() === viewer.spot.join());
  document.querySelectorAll(".object")[(shown + 1) % objects.length]?.click();
}

/** @param {string} label @param {string[]} texts */
function detailContents(result, label, texts) {
  if (label === "approve" || label === "renew") return texts.map(commandBox);
  if (label === "output") {
    // A terminal's colour codes mean nothing here.
    const lines = (result.output ?? texts).map((text) => element("li", {}, text.replace(/\x1b\[[\d;]*m/g, "")));
    return [element("ol", {id: "log", tabIndex: 0}, ...lines)];
  }
  return texts.map((text, index) => {
    const region = label === "where" && result.pack && result.regions?.[index];
    return element(
        "p", {}, region ? element("button", {className: "link", onclick: () => viewer.goTo(region)}, text) : text);
  });
}

function detailRows(result) {
  const lines = [
    ...result.warnings.map((line) => `warning: ${line}`),
    ...result.details.filter((line) => !line.startsWith("cause: ")),
    ...result.status === "passed" && !result.pack ? ["images: left out of the report; --report-all keeps them"] : []
  ];
  // What to do comes before the evidence.
  const grouped = new Map(["warning", "also", "hint", "approve", "renew"].map((label) => [label, []]));
  for (const line of lines) {
    const [, label, text] = line.match(/^(\w+): (.*)$/s) ?? [line, "", line];
    grouped.set(label, [...(grouped.get(label) ?? []), text]);
  }
  return [...grouped]
      .filter(([, texts]) => texts.length)
      .flatMap(
          ([label, texts]) =>
              [element("dt", {}, label),
               element(
                   "dd", {className: label === "warning" ? "warning" : ""}, ...detailContents(result, label, texts))]);
}

/** @param {number} index -1 for none */
function setCurrent(index) {
  rows[current]?.button.removeAttribute("aria-current");
  current = index;
  rows[current]?.button.setAttribute("aria-current", "true");
  byId("result").hidden = index < 0;
  byId("unknown").hidden = true;
  showPlace();
  showMarks();
}

function showPlace() {
  const shown = shownRows(), place = shown.indexOf(rows[current]);
  byId("show-list").textContent = place < 0 ? `${shown.length} results` : `${place + 1} of ${shown.length}`;
}

/** @param {number} index @param {URLSearchParams} [state] from a link */
function select(index, state) {
  const result = results[index];
  if (!result) return;
  setCurrent(index);
  const row = rows[index].item.getBoundingClientRect(), list = byId("list").getBoundingClientRect();
  byId("list").scrollTop += Math.min(0, row.top - list.top) + Math.max(0, row.bottom - list.bottom);
  Object.assign(byId("status"), {className: `badge ${result.status}`, textContent: result.label});
  byId("name").textContent = result.name;
  byId("summary").textContent = result.summary;
  byId("cause").textContent = causeOf(result);
  byId("mark").hidden = !result.approve;
  byId("targets").replaceChildren(...targetButtons(result));
  byId("details").replaceChildren(...detailRows(result));
  byId("result").classList.toggle("pictureless", !result.pack);
  viewer.show(result, state);
  byId("log")?.scrollTo(0, byId("log").scrollHeight);
  writeAddress();
  // The next result is unpacked while this one is looked at.
  const next = results[neighbour(1)]?.pack;
  if (next) loadPack(next);
}

/** @param {number} direction */
function neighbour(direction) {
  let index = current + direction;
  while (rows[index]?.item.hidden) index += direction;
  return index;
}

function applyFilter() {
  const wanted = byId("filter").value.toLowerCase().split(/\s+/);
  for (const {result, item, words} of rows)
    item.hidden = (shownLabel ?? result.label) !== result.label || !wanted.every((word) => words.includes(word));
  for (const chip of byId("statuses").children) chip.ariaPressed = String(chip.value === (shownLabel ?? ""));
  byId("no-match").hidden = shownRows().length > 0;
  showPlace();
}

function filterAndSelect() {
  applyFilter();
  if (!rows[current] || rows[current].item.hidden) select(rows.indexOf(shownRows()[0]));
}

/** @param {string | null} label */
function statusChip(label) {
  const matching = results.filter((result) => result.label === (label ?? result.label));
  const onclick = () => {
    shownLabel = label === shownLabel ? null : label;
    filterAndSelect();
  };
  const className = label ? matching[0].status : "";
  return element("button", {className, value: label ?? "", onclick}, label ? `${matching.length} ${label}` : "all");
}

function writeAddress() {
  if (current < 0) return;
  const name = encodeURIComponent(results[current].name).replaceAll("%2F", "/");
  history.replaceState(null, "", addressOf(name, viewer.state));
}

/** A file's name may be given without its extension. */
function followAddress() {
  const {name, state} = readAddress();
  const index = [(own) => !name || own === name, (own) => own.replace(/\.\w+$/, "") === name]
                    .map((matches) => results.findIndex((result) => matches(result.name)))
                    .find((found) => found >= 0) ??
      -1;
  if (rows[index]?.item.hidden) {
    shownLabel = null;
    byId("filter").value = "";
  }
  applyFilter();
  if (index >= 0) return select(index, state);
  setCurrent(-1);
  viewer.show({images: {}});
  showList(true);
  byId("unknown").hidden = !name;
  byId("unknown-name").textContent = name;
}

const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1]
};
const KEYS = {
  j: () => select(neighbour(1)),
  ArrowDown: () => select(neighbour(1)),
  k: () => select(neighbour(-1)),
  ArrowUp: () => select(neighbour(-1)),
  ArrowLeft: () => viewer.moveSlider(-2),
  ArrowRight: () => viewer.moveSlider(2),
  "+": () => viewer.zoomBy(2),
  "=": () => viewer.zoomBy(2),
  "-": () => viewer.zoomBy(0.5),
  0: () => viewer.fit(),
  f: () => viewer.choose(MODES[2]),
  w: () => byId("worst")?.click(),
  o: showNextObject,
  Escape: () => viewer.unpin(),
  x: () => toggleMarks([rows[current]]),
  a: () => toggleMarks(shownRows()),
  c: () => byId(byId("marked").hidden ? "details" : "marked").querySelector(".command button")?.click(),
  t: toggleTheme,
  "/": () => {
    showList(true);
    byId("filter").focus();
  },
  "?": () => byId("keys").showModal(),
  ...Object.fromEntries(MODES.map((mode, index) => [index + 1, () => viewer.choose(mode)])),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open) return;
  if (event.target === byId("log") && event.key in ARROWS) return;
  if (event.target === byId("filter") && event.key !== "ArrowUp" && event.key !== "ArrowDown") {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const arrow = event.shiftKey && ARROWS[event.key];
  if (arrow)
    viewer.movePin(...arrow);
  else if (Object.hasOwn(KEYS, event.key))
    KEYS[event.key]();
  else
    return;
  event.preventDefault();
}

document.title = `${run.summary} · goldenhour`;
Object.assign(byId("headline"), {className: run.pass ? "passed" : "failed", textContent: run.summary});
byId("context").textContent =
    run.shard ? `${run.command}, shard ${run.shard.index} of ${run.shard.count}` : run.command;
byId("statuses").append(...[null, ...new Set(results.map((result) => result.label))].map(statusChip));
for (const row of rows) byId("list").append(row.item);
byId("filter").oninput = filterAndSelect;
byId("previous").onclick = KEYS.k;
byId("next").onclick = KEYS.j;
byId("show-list").onclick = () => showList(!document.body.matches(".listing"));
byId("mark").onclick = KEYS.x;
byId("clear-marks").onclick = () => toggleMarks(rows.filter((row) => row.box.checked));
byId("show-keys").onclick = KEYS["?"];
document.onkeydown = onKey;
window.onhashchange = followAddress;
followAddress();
