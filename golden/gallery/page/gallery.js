// Turns the gallery's plain page into one scene at a time, with a slider for the day and a viewer for any picture.
"use strict";

const DAY_MINUTES = 1440;
const SECONDS_TO_PLAY_A_DAY = 10;

/** What the reader has chosen. It holds for every scene, and is kept in the address. */
const choice = {
  /** @type {string} the id of a scene, a section or a picture */
  place: "",
  /** @type {string | null} as "21:30" */
  time: null,
  /** @type {string | null} null for each scene's own */
  weather: null,
  way: "alone"
};

/** @param {string} time */
const minuteOf = (time) => 60 * Number(time.split(":")[0]) + Number(time.split(":")[1]);

const all = (/** @type {Element} */ root, /** @type {string} */ selector) => [...root.querySelectorAll(selector)];

/** A large picture beside its numbers and its command. */
class Plate {
  constructor() {
    this.image = element("img", {});
    this.link = element("a", {title: "Open the file"}, this.image);
    this.facts = element("div", {className: "facts"});
    this.root = element("div", {className: "plate"}, this.link, this.facts);
  }

  /** @param {HTMLElement} figure */
  show(figure) {
    const small = figure.querySelector("img");
    for (const name of ["src", "alt", "width", "height"]) this.image.setAttribute(name, small.getAttribute(name));
    this.link.href = small.getAttribute("src");
    this.facts.replaceChildren(
        figure.querySelector("dl").cloneNode(true), commandBox(figure.querySelector("code").textContent));
  }
}

/** The slider, its picture, and the cursors on the plots. */
class Day {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.slider = section.querySelector("input");
    this.clock = section.querySelector("output");
    this.button = section.querySelector(".play");
    this.plate = new Plate();
    section.prepend(this.plate.root);
    this.cursors = all(section, ".span").map((span) => this.addCursor(span));
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.button.onclick = () => {
      this.play(!this.timer);
      writeAddress();
    };
  }

  /** Returns a function that moves it to a share of the day. @param {SVGRectElement} span */
  addCursor(span) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => Number(span.getAttribute(name)));
    const line = document.createElementNS(span.namespaceURI, "path");
    line.classList.add("cursor");
    span.after(line);
    span.ownerSVGElement.onpointerdown = span.ownerSVGElement.onpointermove = (event) => {
      const box = span.getBoundingClientRect();
      if (event.buttons & 1) this.seek(DAY_MINUTES * (event.clientX - box.left) / box.width);
    };
    return (/** @type {number} */ share) => line.setAttribute("d", `M${x + share * width} ${y}v${height}`);
  }

  /** The slider stops at each picture in this weather, the grid's included. @param {string} weather */
  enter(weather) {
    const parts = all(this.section.parentNode, ":is(.day, .grid) [data-weather]");
    const figures = parts.filter((part) => part.dataset.weather === weather).flatMap((part) => all(part, "figure"));
    const byTime = new Map(figures.reverse().map((figure) => [minuteOf(figure.dataset.time), figure]));
    this.stops = [...byTime].map(([minute, figure]) => ({minute, figure})).sort((a, b) => a.minute - b.minute);
    const colors = [...this.stops, {...this.stops[0], minute: DAY_MINUTES}].map(
        ({minute, figure}) => `${figure.querySelector("img").style.backgroundColor} ${100 * minute / DAY_MINUTES}%`);
    this.slider.style.background = `linear-gradient(to right, ${colors})`;
    // The whole day is fetched, so that the slider does not wait on a server.
    for (const {figure} of this.stops) figure.querySelector("img").loading = "eager";
    this.show(minuteOf(choice.time ?? this.slider.dataset.time));
  }

  /** Shows the nearest stop. The slider's far end is midnight again. @param {number} minute */
  show(minute) {
    const distance = (stop) => Math.min(Math.abs(stop.minute - minute), stop.minute + DAY_MINUTES - minute);
    this.stop = this.stops.reduce((best, stop) => distance(stop) < distance(best) ? stop : best);
    this.slider.value = !this.stop.minute && minute > DAY_MINUTES / 2 ? DAY_MINUTES : this.stop.minute;
    this.clock.value = this.slider.ariaValueText = this.stop.figure.dataset.time;
    this.plate.show(this.stop.figure);
    for (const move of this.cursors) move(this.slider.valueAsNumber / DAY_MINUTES);
  }

  /** @param {number} minute */
  choose(minute) {
    this.show(minute);
    choice.time = this.clock.value;
    if (!this.timer) writeAddress();
  }

  /** @param {number} minute */
  seek(minute) {
    this.play(false);
    this.choose(minute);
  }

  /** @param {number} steps */
  advance(steps) {
    this.choose(this.stops.at((this.stops.indexOf(this.stop) + steps) % this.stops.length).minute);
  }

  /** @param {boolean} playing */
  play(playing) {
    clearInterval(this.timer);
    this.timer = playing ? setInterval(() => this.advance(1), 1000 * SECONDS_TO_PLAY_A_DAY / this.stops.length) : 0;
    this.button.textContent = playing ? "Pause" : "Play";
  }
}

/** Shows any picture over the page, with an entry in the history so that Back closes it. */
class Viewer {
  constructor() {
    this.dialog = byId("viewer");
    this.plate = new Plate();
    this.dialog.append(this.plate.root);
    byId("previous").onclick = () => this.move(-1, 0);
    byId("next").onclick = () => this.move(1, 0);
    this.dialog.onclick = (event) => {
      const box = this.dialog.getBoundingClientRect();
      const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
      if (event.target === this.dialog && !inside) this.dialog.close();
    };
    this.dialog.onclose = () => {
      if (this.dialog.open || choice.place !== this.figure.id) return;
      if (history.state?.openedHere) return history.back();
      choice.place = this.figure.closest("section").id;
      writeAddress();
      this.figure.querySelector("a").focus();
    };
  }

  /** @param {HTMLElement} figure */
  open(figure) {
    this.figure = figure;
    this.plate.show(figure);
    byId("viewer-title").textContent = figure.querySelector("img").alt;
    choice.place = figure.id;
    writeAddress();
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** @param {number} across @param {number} down */
  move(across, down) {
    const figures =
        [...this.figure.closest("section").querySelectorAll("figure")].filter((figure) => !figure.closest("[hidden]"));
    const columns = this.figure.closest("tr")?.querySelectorAll("figure").length ?? 1;
    const next = figures[figures.indexOf(this.figure) + across + down * columns];
    if (next) this.open(next);
  }
}

/** One scene. A folder of exports has no day, no weathers and no layers. */
class Album {
  /** @param {HTMLElement} article @param {HTMLElement} link */
  constructor(article, link) {
    Object.assign(this, {article, link});
    this.day = article.querySelector(".day") && new Day(article.querySelector(".day"));
    this.weathers = all(article, ".day .weathers button").map((button) => button.value);
    this.ownWeather = article.querySelector(".in-weather")?.dataset.weather;
    for (const button of all(article, ".weathers button")) button.onclick = () => this.choose({weather: button.value});
    for (const button of all(article, ".ways button")) button.onclick = () => this.choose({way: button.value});
  }

  get weather() {
    return this.weathers.includes(choice.weather) ? choice.weather : this.ownWeather;
  }

  choose(change) {
    Object.assign(choice, change);
    this.refresh();
    writeAddress();
  }

  /** @param {number} steps */
  changeWeather(steps) {
    this.choose({weather: this.weathers.at((this.weathers.indexOf(this.weather) + steps) % this.weathers.length)});
  }

  refresh() {
    const {article, weather} = this;
    for (const button of all(article, ".weathers button")) button.ariaPressed = button.value === weather;
    for (const button of all(article, ".ways button")) button.ariaPressed = button.value === choice.way;
    for (const part of all(article, ".in-weather")) part.hidden = part.dataset.weather !== weather;
    for (const card of all(article, "[data-way]")) card.hidden = card.dataset.way !== choice.way;
    this.day?.play(false);
    this.day?.enter(weather);
  }
}

const albums = all(document, "article").map((article, i) => new Album(article, byId("scenes").children[i].firstChild));
const viewer = new Viewer();
let current = albums[0];

function writeAddress() {
  const {place, time, weather, way} = choice;
  const address = addressOf(place || current.article.id, {time, weather, layers: way !== "alone" && way});
  if (address !== location.hash) history.replaceState(history.state, "", address);
}

/** A shot may also be named as a report names it, as in "avenue/storm". @param {string} place */
function findPlace(place) {
  const id = place.replace(/^\/?/, "/");
  return byId(id) ?? byId(id.replace(/^\/[^/]+\//, "$&shot-"));
}

function followAddress() {
  const {place, name, state} = readAddress(), target = findPlace(place), wasOpen = choice.place === viewer.figure?.id;
  const time = state.get("time");
  choice.place = target?.id ?? "";
  choice.time = /^([01]?\d|2[0-3]):[0-5]\d$/.test(time) ? time : null;
  choice.weather = target?.closest(".in-weather")?.dataset.weather ?? state.get("weather");
  choice.way =
      target?.closest("[data-way]")?.dataset.way ?? (state.get("layers") === "left-out" ? "left-out" : "alone");
  byId("unknown").hidden = Boolean(target) || !place;
  byId("unknown-name").textContent = name;
  current.day?.play(false);
  current = albums.find((album) => album.article.contains(target)) ?? albums[0];
  for (const album of albums) {
    album.article.hidden = album !== current;
    album.link.ariaCurrent = album === current ? "page" : null;
  }
  current.refresh();
  // Closing a picture leaves the page where it was.
  if (!wasOpen || !current.article.contains(viewer.figure) || !target) (target ?? byId("unknown")).scrollIntoView();
  if (target?.matches("figure"))
    viewer.open(target);
  else
    viewer.dialog.close();
}

/** @param {number} by */
function changeScene(by) {
  albums[albums.indexOf(current) + by]?.link.click();
}

const PAGE_KEYS = {
  ArrowLeft: () => current.day?.advance(-1),
  ArrowRight: () => current.day?.advance(1),
  p: () => current.day?.button.click(),
  w: () => current.changeWeather(1),
  W: () => current.changeWeather(-1),
  j: () => changeScene(1),
  k: () => changeScene(-1),
  t: toggleTheme,
  "?": () => byId("keys").showModal(),
};
const VIEWER_KEYS = {
  ArrowLeft: () => viewer.move(-1, 0),
  ArrowRight: () => viewer.move(1, 0),
  ArrowUp: () => viewer.move(0, -1),
  ArrowDown: () => viewer.move(0, 1),
  t: toggleTheme,
};

document.onkeydown = (event) => {
  const keys = viewer.dialog.open ? VIEWER_KEYS : PAGE_KEYS;
  if (event.ctrlKey || event.metaKey || event.altKey || byId("keys").open || !Object.hasOwn(keys, event.key)) return;
  keys[event.key]();
  event.preventDefault();
};
// Links within the page keep the hour and the weather.
document.onclick = (event) => {
  const link = event.target.closest("figure > a, nav a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  current.day?.play(false);
  const figure = link.closest("figure");
  history.pushState({openedHere: Boolean(figure)}, "");
  if (figure) return viewer.open(figure);
  choice.place = link.hash.slice(1);
  writeAddress();
  followAddress();
};
byId("show-keys").onclick = PAGE_KEYS["?"];
window.onpopstate = followAddress;
document.documentElement.classList.add("scripted");
followAddress();
