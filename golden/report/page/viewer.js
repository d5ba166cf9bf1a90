// Shows one result's images: the views, zoom and pan, and the pixel that the loupe is on.
"use strict";

const LABELS = {
  expected: "Expected",
  actual: "Actual",
  difference: "Differences",
  flip: "FLIP error"
};
const LEGENDS = {
  difference: "red to yellow: failing · blue: forgiven · hatched: masked",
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

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const clampScale = (scale) => clamp(scale, 1 / 32, 64);

class Viewer {
  result = {images: {}};
  pack = {layers: {}};
  wantedMode = MODES[0];
  showsActual = true;
  /** The slider's place, in percent of its pane. */
  split = 50;
  /** @type {{scale: number, x: number, y: number} | null} The image point at the middle of each pane; null to fit. */
  camera = null;
  /** @type {number[] | null} */
  spot = null;
  pinned = false;
  stage = byId("stage");

  /** @param {() => void} onchange called when the address is to change */
  constructor(onchange) {
    this.onchange = onchange;
    for (const [index, mode] of MODES.entries()) {
      byId("modes").append(element(
          "button", {id: `mode-${mode.id}`, title: `Key ${index + 1}`, onclick: () => this.choose(mode)}, mode.title));
    }
    byId("zoom-in").onclick = () => this.zoomBy(2);
    byId("zoom-out").onclick = () => this.zoomBy(0.5);
    byId("fit").onclick = () => this.fit();
    byId("unpin").onclick = () => this.unpin();
    new ResizeObserver(() => this.place()).observe(this.stage);
  }

  offers(mode) {
    return mode.panes.flat()[mode.id === "side" ? "some" : "every"]((role) => this.result.images[role]);
  }

  get mode() {
    return this.offers(this.wantedMode) ? this.wantedMode : MODES[0];
  }

  /** What a link must hold to show the same again. */
  get state() {
    const round = (value) => Number(value.toFixed(2)), {camera, mode} = this;
    return {
      view: mode !== MODES[0] && mode.id,
      split: mode.id === "slider" && this.split !== 50 && String(round(this.split)),
      side: mode.id === "blink" && !this.showsActual && "expected",
      pixel: this.pinned && this.spot.join(),
      zoom: camera && [camera.scale, camera.x, camera.y].map(round).join()
    };
  }

  /** @param {URLSearchParams} [state] from a link */
  show(result, state) {
    const numbers = (key, count) => {
      const list = state?.get(key)?.split(",").map(parseFloat);
      return list?.length === count && list.every(Number.isFinite) ? list : null;
    };
    const zoom = numbers("zoom", 3), pixel = numbers("pixel", 2);
    if (state) {
      this.wantedMode = MODES.find((mode) => mode.id === state.get("view")) ?? MODES[0];
      this.showsActual = state.get("side") !== "expected";
      this.split = clamp(numbers("split", 1)?.[0] ?? 50, 0, 100);
    }
    this.result = result;
    this.camera = zoom && {scale: clampScale(zoom[0]), x: zoom[1], y: zoom[2]};
    this.spot = pixel?.map(Math.floor) ?? result.max_at ?? null;
    this.pinned = Boolean(pixel);
    this.pack = result.pack ? loadPack(result.pack) : {layers: {}};
    this.pack.onchange = () => this.refresh();
    this.build();
  }

  choose(mode) {
    if (!this.offers(mode)) return;
    if (mode.id === "blink" && this.mode === mode) this.showsActual = !this.showsActual;
    const rebuilds = this.mode !== mode;
    this.wantedMode = mode;
    // Flipping keeps its pane, so that nothing flickers but the difference.
    if (rebuilds) this.build();
    this.settle();
  }

  build() {
    const mode = this.mode, panes = mode.panes.filter(([role]) => this.result.images[role]);
    for (const each of MODES) {
      byId(`mode-${each.id}`).hidden = !this.offers(each);
      byId(`mode-${each.id}`).ariaPressed = String(each === mode);
    }
    for (const id of ["tools", "stage", "loupe"]) byId(id).hidden = !panes.length;
    this.stage.replaceChildren(...panes.map((roles) => this.pane(roles)));
    this.refresh();
  }

  /** Paints the layers that have arrived. */
  refresh() {
    for (const canvas of this.stage.querySelectorAll("canvas[hidden]")) {
      const picture = pictureOf(this.pack, canvas.dataset.role);
      if (picture) paint(canvas, picture);
      canvas.hidden = !picture;
    }
    const waiting = this.stage.querySelector("canvas[hidden]");
    this.stage.ariaBusy = String(!this.pack.complete && !this.pack.failed);
    this.stage.dataset.note = !waiting ? "" :
        this.pack.failed               ? "The images are missing from this report’s folder, or damaged." :
                                         "Unpacking…";
    this.place();
  }

  /** @param {string} role */
  layer(role) {
    const canvas = element("canvas", {hidden: true, role: "img", ariaLabel: LABELS[role]});
    canvas.dataset.role = role;
    const label = element("button", {className: "label", title: "Save this image as a PNG"}, LABELS[role]);
    label.onclick = () => {
      const picture = pictureOf(this.pack, role);
      if (picture) savePicture(picture, `${this.result.name.replace(/\.\w+$/, "").replaceAll("/", "-")}-${role}.png`);
    };
    return element("div", {className: "layer"}, canvas, label);
  }

  /** @param {string[]} roles */
  pane(roles) {
    const pane = element(
        "div", {className: `pane ${this.mode.id}`}, ...roles.map((role) => this.layer(role)),
        element("div", {className: "marker"}));
    if (LEGENDS[roles[0]]) {
      pane.append(...(this.result.regions ?? []).map(() => element("div", {className: "region"})));
      pane.append(element("span", {className: "legend"}, LEGENDS[roles[0]]));
    }
    if (this.mode.id === "slider") pane.append(element("div", {className: "divider"}));
    this.listenTo(pane);
    return pane;
  }

  /** One pointer drags or pins, and two pinch. @param {HTMLElement} pane */
  listenTo(pane) {
    const pointers = new Map();
    let gesture = null;
    const grip = () => {
      const [a, b = a] = pointers.values();
      return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1};
    };
    const begin = (more) => ({start: grip(), from: this.view(), held: this.pointAt(pane, grip()), ...more});
    pane.onpointerdown = (event) => {
      if (event.button || event.target.closest("button")) return;
      pointers.set(event.pointerId, event);
      pane.setPointerCapture(event.pointerId);
      gesture = begin({moved: pointers.size > 1, divider: pointers.size === 1 && event.target.matches(".divider")});
    };
    pane.onpointermove = (event) => {
      if (!pointers.has(event.pointerId)) return this.pinned || this.inspect(this.pointAt(pane, event));
      pointers.set(event.pointerId, event);
      const now = grip(), box = pane.getBoundingClientRect(), isTouch = event.pointerType === "touch";
      gesture.moved ||= Math.hypot(now.x - gesture.start.x, now.y - gesture.start.y) > (isTouch ? 10 : 3);
      // Until the picture is zoomed, one finger is the page's to scroll with.
      const drags = gesture.moved && (this.camera || !isTouch || pointers.size > 1);
      if (gesture.divider)
        this.split = clamp(100 * (now.x - box.left) / box.width, 0, 100);
      else if (drags)
        this.hold(pane, gesture.held, now, gesture.from.scale * now.spread / gesture.start.spread);
      this.place();
    };
    pane.onpointerup = pane.onpointercancel = (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (event.type === "pointerup" && !gesture.moved && !gesture.divider) this.togglePin(this.pointAt(pane, event));
      if (event.pointerType === "touch" && this.camera?.scale <= this.fitted().scale) this.camera = null;
      gesture = pointers.size ? begin({moved: true}) : null;
      this.settle();
    };
    // Otherwise the browser would take a pinch that drifts for a scroll.
    pane.addEventListener(
        "touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
        {passive: false});
    pane.onwheel = (event) => {
      event.preventDefault();
      this.hold(pane, this.pointAt(pane, event), event, this.view().scale * 1.25 ** clamp(-event.deltaY / 40, -1, 1));
      this.place();
      // Browsers limit how often the address may change.
      clearTimeout(this.wheelTimer);
      this.wheelTimer = setTimeout(this.onchange, 200);
    };
  }

  /** Of the larger image. */
  size() {
    const {expected, actual} = this.pack.layers,
                     sizes = [expected, actual].flatMap((layer) => layer ? [[layer.width, layer.height]] : []);
    return [0, 1].map((axis) => Math.max(1, this.result.size?.[axis] ?? 0, ...sizes.map((size) => size[axis])));
  }

  /** @param {number} width @param {number} height */
  scaleToFit(width, height) {
    const pane = this.stage.firstChild;
    return Math.min(pane.clientWidth / width, pane.clientHeight / height, 16);
  }

  fitted() {
    const [width, height] = this.size(), scale = this.scaleToFit(width, height);
    return {scale: scale > 2 ? Math.floor(scale) : scale, x: width / 2, y: height / 2};
  }

  view() {
    return this.camera ?? this.fitted();
  }

  /** Where the image's corner is in a pane, in whole screen pixels. */
  origin(pane) {
    const {scale, x, y} = this.view();
    return [Math.round(pane.clientWidth / 2 - x * scale), Math.round(pane.clientHeight / 2 - y * scale)];
  }

  /** The image point under a place in the window. */
  pointAt(pane, {x, y}) {
    const box = pane.getBoundingClientRect(), [left, top] = this.origin(pane), {scale} = this.view();
    return [(x - box.left - left) / scale, (y - box.top - top) / scale];
  }

  /** Puts an image point under a place in the window, but never lets the image leave the pane. */
  hold(pane, point, place, wantedScale) {
    const box = pane.getBoundingClientRect(), scale = clampScale(wantedScale), [width, height] = this.size();
    this.camera = {
      scale,
      x: clamp(point[0] - (place.x - box.left - box.width / 2) / scale, 0, width),
      y: clamp(point[1] - (place.y - box.top - box.height / 2) / scale, 0, height)
    };
  }

  /** Two panes stand side by side or one above the other, whichever shows them larger. */
  arrange() {
    const [width, height] = this.size(), panes = this.stage.children.length;
    this.stage.style.setProperty("--aspect", width / (height * (width > height ? panes : 1)));
    const across = this.stage.clientWidth / width, down = this.stage.clientHeight / height;
    this.stage.classList.toggle("stacked", Math.min(across, down / 2) > 1.1 * Math.min(across / 2, down));
  }

  place() {
    if (!this.stage.firstChild) return;
    this.arrange();
    const {scale} = this.view();
    byId("scale").value = `${Math.round(100 * scale)} %`;
    this.stage.classList.toggle("crisp", scale >= 2 || scale === 1);
    this.stage.classList.toggle("zoomed", Boolean(this.camera));
    this.stage.classList.toggle("shows-expected", !this.showsActual);
    this.stage.style.setProperty("--split", `${this.split}%`);
    for (const pane of this.stage.children) {
      const [left, top] = this.origin(pane);
      const put = (node, {x = 0, y = 0, width, height}) => Object.assign(node.style, {
        left: `${left + x * scale}px`,
        top: `${top + y * scale}px`,
        width: `${width * scale}px`,
        height: `${height * scale}px`
      });
      for (const canvas of pane.querySelectorAll("canvas")) put(canvas, canvas);
      pane.querySelectorAll(".region").forEach((node, i) => put(node, this.result.regions[i]));
      const marker = pane.querySelector(".marker");
      marker.hidden = !this.spot;
      marker.classList.toggle("ring", scale < 4);
      if (this.spot) put(marker, {x: this.spot[0], y: this.spot[1], width: 1, height: 1});
    }
    byId("unpin").hidden = !this.pinned;
    drawLoupe(this.result, this.pack, this.spot);
  }

  /** Ends each action. */
  settle() {
    this.place();
    this.onchange();
  }

  /** To the next power of two, about the pinned pixel if there is one. @param {number} factor */
  zoomBy(factor) {
    if (!this.stage.firstChild) return;
    const from = this.view(), [x, y] = this.pinned ? this.spot.map((value) => value + 0.5) : [from.x, from.y];
    this.camera = {scale: clampScale(2 ** Math.round(Math.log2(from.scale * factor))), x, y};
    this.settle();
  }

  fit() {
    this.camera = null;
    this.settle();
  }

  /** Zooms until an area fills most of a pane; or, if it is too large for that, towards its pixel, which is pinned. */
  goTo({x, y, width, height}, pixel) {
    const pane = this.stage.firstChild;
    if (!pane) return;
    const snug = this.scaleToFit(1.2 * width, 1.2 * height), least = Math.min(2 * this.fitted().scale, 16);
    const scale = Math.max(snug > 4 ? Math.floor(snug) : snug, least);
    const middle = snug < least && pixel ? pixel : [x + width / 2, y + height / 2];
    // The picture fills the pane where it can.
    const [centreX, centreY] = this.size().map((side, axis) => {
      const half = Math.min([pane.clientWidth, pane.clientHeight][axis] / scale, side) / 2;
      return clamp(middle[axis], half, side - half);
    });
    this.camera = {scale, x: centreX, y: centreY};
    if (pixel) Object.assign(this, {spot: pixel, pinned: true});
    this.stage.scrollIntoView({block: "nearest"});
    this.settle();
  }

  /** @param {number[] | undefined} pixel @param {object} [area] around it */
  goToPixel(pixel, area) {
    if (pixel) this.goTo(area ?? {x: pixel[0], y: pixel[1], width: 1, height: 1}, pixel);
  }

  /** @param {number} step */
  moveSlider(step) {
    this.split = clamp(this.split + step, 0, 100);
    this.settle();
  }

  /** False if the point is outside the image. @param {number[]} point */
  inspect(point) {
    if (!this.size().every((side, axis) => point[axis] >= 0 && point[axis] < side)) return false;
    this.spot = point.map(Math.floor);
    this.place();
    return true;
  }

  /** @param {number[]} point */
  togglePin(point) {
    const before = this.pinned && this.spot.join();
    this.pinned = this.inspect(point) && this.spot.join() !== before;
  }

  unpin() {
    this.pinned = false;
    this.settle();
  }

  /** A zoomed view follows the pin. @param {number} across @param {number} down */
  movePin(across, down) {
    const [x, y] = this.spot ?? [0, 0];
    if (!this.stage.firstChild || !this.inspect([x + across, y + down])) return;
    this.pinned = true;
    if (this.camera) this.camera = {...this.camera, x: this.camera.x + across, y: this.camera.y + down};
    this.settle();
  }
}
