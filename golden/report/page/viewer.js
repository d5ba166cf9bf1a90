// Shows one result's images: the views, zoom and pan, and the loupe.
"use strict";

const LABELS = {
  expected: "Expected",
  actual: "Actual",
  difference: "Differences",
  flip: "FLIP error"
};
const LEGENDS = {
  difference: "red to yellow: failing, small to large · blue: forgiven · hatched: masked",
  flip: "black: none · purple: slight · yellow: glaring"
};

/** Each view is a row of panes, and each pane a stack of images. */
const MODES = [
  {id: "side", title: "Side by side", panes: [["expected"], ["actual"]]},
  {id: "slider", title: "Slider", panes: [["expected", "actual"]]},
  {id: "blink", title: "Flip in place", panes: [["expected", "actual"]]},
  {id: "heat", title: "Heat map", panes: [["difference"]]},
  {id: "flip", title: "FLIP", panes: [["flip"]]},
];

class Viewer {
  result = {images: {}};
  wantedMode = MODES[0];
  showsActual = true;
  // The scale, and the image point at the middle of each pane; null to fit.
  /** @type {{scale: number, x: number, y: number} | null} */
  camera = null;
  /** @type {number[] | null} */
  spot = null;
  /** @type {(Pixels | null)[]} */
  pixels = [];
  stage = byId("stage");

  constructor() {
    for (const [index, mode] of MODES.entries()) {
      byId("modes").append(element(
          "button", {id: `mode-${mode.id}`, title: `Key ${index + 1}`, onclick: () => this.choose(mode)}, mode.title));
    }
    byId("split").oninput = () => this.place();
    byId("zoom-in").onclick = () => this.zoom(2);
    byId("zoom-out").onclick = () => this.zoom(0.5);
    byId("fit").onclick = () => this.fit();
    byId("worst").onclick = () => this.showWorst();
    new ResizeObserver(() => this.place()).observe(this.stage);
  }

  offers(mode) {
    return mode.panes.flat()[mode.id === "side" ? "some" : "every"]((role) => this.result.images[role]);
  }

  get mode() {
    return this.offers(this.wantedMode) ? this.wantedMode : MODES[0];
  }

  async show(result) {
    this.result = result;
    this.camera = null;
    this.spot = result.max_at ?? null;
    this.pixels = [];
    this.build();
    const pixels = await Promise.all([loadPixels(result.images.expected), loadPixels(result.images.actual)]);
    if (this.result !== result) return;
    this.pixels = pixels;
    this.drawLoupe();
  }

  choose(mode) {
    if (!this.offers(mode)) return;
    if (mode.id === "blink" && this.mode === mode) this.showsActual = !this.showsActual;
    this.wantedMode = mode;
    this.build();
  }

  build() {
    const {images} = this.result, mode = this.mode;
    for (const each of MODES) {
      byId(`mode-${each.id}`).hidden = !this.offers(each);
      byId(`mode-${each.id}`).setAttribute("aria-pressed", String(each === mode));
    }
    for (const id of ["tools", "stage", "loupe"]) byId(id).hidden = !this.offers(mode);
    byId("split").hidden = mode.id !== "slider";
    byId("worst").hidden = !this.result.max_at;
    // Flipping keeps its pane, so that nothing flickers but the difference.
    const layout = JSON.stringify([mode.id, images]);
    if (layout !== this.layout)
      this.stage.replaceChildren(...mode.panes.filter(([role]) => images[role]).map((roles) => this.pane(roles)));
    this.layout = layout;
    this.place();
    this.drawLoupe();
  }

  /** @param {string[]} roles */
  pane(roles) {
    const layers = roles.map((role, index) => {
      const src = `images/${this.result.images[role]}.png`;
      const image = element("img", {src, alt: LABELS[role], onload: () => this.place()});
      const label = element("a", {className: "label", href: src, title: "Open the full-size image"}, LABELS[role]);
      return element("div", {className: index && this.mode.id === "slider" ? "layer over" : "layer"}, image, label);
    });
    const pane = element("div", {className: "pane"}, ...layers, element("div", {className: "marker"}));
    if (LEGENDS[roles[0]]) {
      pane.append(...(this.result.regions ?? []).map(() => element("div", {className: "region"})));
      pane.append(element("span", {className: "legend"}, LEGENDS[roles[0]]));
    }
    if (this.mode.id === "slider") pane.append(element("div", {className: "divider"}));
    this.listenTo(pane);
    return pane;
  }

  /** @param {HTMLElement} pane */
  listenTo(pane) {
    let drag = null;
    pane.onpointerdown = (event) => {
      if (event.target.closest("a")) return;
      drag = {
        divider: event.target.matches(".divider"),
        x: event.clientX,
        y: event.clientY,
        from: this.view(),
        moved: false
      };
      pane.setPointerCapture(event.pointerId);
    };
    pane.onpointermove = (event) => {
      const dx = event.clientX - drag?.x, dy = event.clientY - drag?.y;
      if (drag?.divider) {
        byId("split").value = 100 * (event.clientX - pane.getBoundingClientRect().left) / pane.clientWidth;
      } else if (drag && (drag.moved ||= Math.hypot(dx, dy) > 3)) {
        this.camera = {
          scale: drag.from.scale,
          x: drag.from.x - dx / drag.from.scale,
          y: drag.from.y - dy / drag.from.scale
        };
      }
      this.inspect(this.pointAt(pane, event).map(Math.floor));
    };
    pane.onpointerup = pane.onpointercancel = () => {
      if (drag && !drag.moved && this.mode.id === "blink") this.choose(this.mode);
      drag = null;
    };
    pane.onwheel = (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8, this.pointAt(pane, event));
    };
  }

  size() {
    const images = [...this.stage.querySelectorAll("img")];
    return ["naturalWidth", "naturalHeight"].map((side) => Math.max(1, ...images.map((image) => image[side])));
  }

  view() {
    const [width, height] = this.size(), pane = this.stage.firstChild;
    const fitting = Math.min(pane.clientWidth / width, pane.clientHeight / height, 16);
    return this.camera ?? {scale: fitting > 2 ? Math.floor(fitting) : fitting, x: width / 2, y: height / 2};
  }

  /** Where the image's corner is in a pane, in whole screen pixels. */
  origin(pane) {
    const {scale, x, y} = this.view();
    return [Math.round(pane.clientWidth / 2 - x * scale), Math.round(pane.clientHeight / 2 - y * scale)];
  }

  pointAt(pane, event) {
    const box = pane.getBoundingClientRect(), [left, top] = this.origin(pane), {scale} = this.view();
    return [(event.clientX - box.left - left) / scale, (event.clientY - box.top - top) / scale];
  }

  place() {
    if (!this.stage.firstChild) return;
    const {scale} = this.view(), split = `${byId("split").value}%`;
    byId("scale").value = `${Math.round(100 * scale)} %`;
    this.stage.classList.toggle("crisp", scale >= 2 || scale === 1);
    for (const pane of this.stage.children) {
      const [left, top] = this.origin(pane);
      const put = (node, x, y, width, height) => Object.assign(node.style, {
        left: `${left + x * scale}px`,
        top: `${top + y * scale}px`,
        width: `${width * scale}px`,
        height: `${height * scale}px`
      });
      for (const image of pane.querySelectorAll("img")) put(image, 0, 0, image.naturalWidth, image.naturalHeight);
      pane.querySelectorAll(".region").forEach((node, i) => {
        const {x, y, width, height} = this.result.regions[i];
        put(node, x, y, width, height);
      });
      const marker = pane.querySelector(".marker"), upper = pane.querySelectorAll(".layer")[1];
      marker.hidden = !this.spot || scale < 4;
      if (this.spot) put(marker, ...this.spot, 1, 1);
      if (this.mode.id === "blink") upper.style.visibility = this.showsActual ? "visible" : "hidden";
      if (this.mode.id === "slider") {
        upper.style.clipPath = `inset(0 0 0 ${split})`;
        pane.querySelector(".divider").style.left = split;
      }
    }
  }

  /** @param {number} factor @param {number[]} [about] the image point that stays still */
  zoom(factor, about) {
    if (!this.stage.firstChild) return;
    const from = this.view(), [x, y] = about ?? [from.x, from.y];
    const wanted = about ? from.scale * factor : 2 ** Math.round(Math.log2(from.scale * factor));
    const scale = Math.min(64, Math.max(1 / 32, wanted)), kept = from.scale / scale;
    this.camera = {scale, x: x + (from.x - x) * kept, y: y + (from.y - y) * kept};
    this.place();
  }

  fit() {
    this.camera = null;
    this.place();
  }

  showWorst() {
    if (!this.result.max_at) return;
    const [x, y] = this.result.max_at;
    this.camera = {scale: 16, x: x + 0.5, y: y + 0.5};
    this.inspect([x, y]);
  }

  moveSlider(step) {
    byId("split").value = Number(byId("split").value) + step;
    this.place();
  }

  /** @param {number[]} spot */
  inspect(spot) {
    const [width, height] = this.size();
    if (spot[0] >= 0 && spot[1] >= 0 && spot[0] < width && spot[1] < height) this.spot = spot;
    this.place();
    this.drawLoupe();
  }

  drawLoupe() {
    const REACH = 4, CELL = 11, [x, y] = this.spot ?? [-1e9, -1e9];
    const values = [0, 1].map((side) => this.pixels[side]?.at(x, y));
    byId("loupe").querySelectorAll("figure").forEach((figure, side) => {
      const pixels = this.pixels[side], canvas = figure.querySelector("canvas").getContext("2d");
      figure.hidden = !this.result.images[side ? "actual" : "expected"];
      figure.querySelector("output").value = values[side]?.join(" ") ?? "";
      canvas.reset();
      for (let j = -REACH; j <= REACH; j++) {
        for (let i = -REACH; i <= REACH; i++) {
          const [r, g, b, a] = pixels?.at(x + i, y + j)?.map((sample) => sample / pixels.largest) ?? [0, 0, 0, 0];
          canvas.fillStyle = `rgb(${255 * r} ${255 * g} ${255 * b} / ${a})`;
          canvas.fillRect((i + REACH) * CELL, (j + REACH) * CELL, CELL, CELL);
        }
      }
      for (const [color, grow] of values[side] ? [["#000", 1.5], ["#fff", 0.5]] : []) {
        canvas.strokeStyle = color;
        canvas.strokeRect(REACH * CELL - grow, REACH * CELL - grow, CELL + 2 * grow, CELL + 2 * grow);
      }
    });
    const comparable = values[0] && values[1] && this.pixels[0].largest === this.pixels[1].largest;
    const change =
        comparable ? values[1].map((value, c) => value - values[0][c]).map((d) => (d > 0 ? `+${d}` : d)).join(" ") : "";
    byId("position").textContent =
        this.spot ? `RGBA at (${x}, ${y})${change && `; change ${change}`}` : "Point at a pixel to see its values.";
  }
}
