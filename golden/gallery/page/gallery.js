// Turns the gallery's plain page into one scene at a time, with a slider for the day and a viewer for any picture.
"use strict";

const DAY_MINUTES = 1440;
const SECONDS_TO_PLAY_A_DAY = 10;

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
    // A box for each word, so that no line ends within an option's dashes.
    const words = figure.querySelector("code").textContent.split(/(?<= )/);
    const code = element("code", {}, ...words.map((word) => element("span", {}, word)));
    this.facts.replaceChildren(
        figure.querySelector("dl").cloneNode(true),
        element("div", {className: "command"}, code, copyButton(code.textContent)));
  }
}

/** The slider, its picture, and the cursors on the plots. */
class Day {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.figures = [...section.querySelectorAll("figure")];
    this.slider = section.querySelector("input");
    this.clock = section.querySelector("output");
    this.button = section.querySelector(".play");
    this.minutesApart = Number(this.slider.step);
    this.plate = new Plate();
    section.prepend(this.plate.root);
    this.cursors = [...section.querySelectorAll(".span")].map((span) => this.addCursor(span));
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.button.onclick = () => this.play(!this.timer);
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

  /** @param {number} minute */
  seek(minute) {
    this.play(false);
    this.slider.value = minute;
    this.refresh();
  }

  /** The slider's far end is midnight again. */
  get index() {
    return this.slider.valueAsNumber / this.minutesApart % this.figures.length;
  }

  /** @param {number} steps */
  advance(steps) {
    this.slider.value = (this.index + steps + this.figures.length) % this.figures.length * this.minutesApart;
    this.refresh();
  }

  refresh() {
    const figure = this.figures[this.index];
    this.plate.show(figure);
    this.clock.value = this.slider.ariaValueText = figure.querySelector("figcaption").textContent;
    for (const move of this.cursors) move(this.slider.valueAsNumber / DAY_MINUTES);
  }

  /** Fetches the whole day, so that the slider does not wait on a server. */
  enter() {
    for (const figure of this.figures) figure.querySelector("img").loading = "eager";
    this.refresh();
  }

  /** @param {boolean} playing */
  play(playing) {
    clearInterval(this.timer);
    this.timer = playing ? setInterval(() => this.advance(1), 1000 * SECONDS_TO_PLAY_A_DAY / this.figures.length) : 0;
    this.button.textContent = playing ? "Pause" : "Play";
  }
}

/** Shows any picture over the page, and keeps it in the address so that it can be linked to. */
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
      if (this.dialog.open || location.hash !== `#${this.figure.id}`) return;
      history.replaceState(null, "", `#${this.figure.closest("section").id}`);
      this.figure.querySelector("a").focus();
    };
  }

  /** @param {HTMLElement} figure */
  open(figure) {
    this.figure = figure;
    this.plate.show(figure);
    byId("viewer-title").textContent = figure.querySelector("img").alt;
    history.replaceState(null, "", `#${figure.id}`);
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

/** @param {HTMLElement} section @param {string} way */
function showLayers(section, way) {
  for (const button of section.querySelectorAll("button")) button.ariaPressed = button.value === way;
  for (const card of section.querySelectorAll("[data-way]")) card.hidden = card.dataset.way !== way;
}

const albums = [...document.querySelectorAll("article")].map((article, index) => {
  const layers = article.querySelector(".layers"), link = byId("scenes").children[index].firstChild;
  if (!layers) return {article, link};  // An album of exports has only its shots.
  for (const button of layers.querySelectorAll("button")) button.onclick = () => showLayers(layers, button.value);
  showLayers(layers, "alone");
  return {article, link, day: new Day(article.querySelector(".day"))};
});
const viewer = new Viewer();
let current = albums[0];

function followAddress() {
  const target = byId(location.hash.slice(1));
  current.day?.play(false);
  current = albums.find((album) => album.article.contains(target)) ?? albums[0];
  for (const album of albums) {
    album.article.hidden = album !== current;
    album.link.ariaCurrent = album === current ? "page" : null;
  }
  current.day?.enter();
  const way = target?.closest("[data-way]")?.dataset.way;
  if (way) showLayers(target.closest("section"), way);
  target?.scrollIntoView();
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
document.querySelector("main").onclick = (event) => {
  const figure = event.target.closest("figure > a")?.parentNode;
  if (!figure || event.ctrlKey || event.metaKey || event.shiftKey) return;
  viewer.open(figure);
  event.preventDefault();
};
byId("show-keys").onclick = PAGE_KEYS["?"];
window.onhashchange = followAddress;
document.documentElement.classList.add("scripted");
followAddress();
