import { Camera } from "./camera.js";
import { STATUS_MARKS, svg } from "./dom.js";
import { layOut, pathBetween } from "./layout.js";
import { glows, shapeOf } from "./node-shape.js";

/** Below this scale labels cannot be read, and nodes become dots in a handful of paths. */
const DETAIL_SCALE = 0.3;
const READABLE_SCALE = 0.8;
const MARGIN = 120;

/** Draws the part of a conversation that is in view. */
export class Graph {
  nodes = new Map();
  folded = new Set();
  matches = new Set();
  spots = new Map();
  following = true;
  /** The node that the keyboard and the sidebar are on. */
  cursorId;
  #shapes = new Map();
  #stale = true;
  #frame;

  constructor(element, { onOpen, onFollow }) {
    this.element = element;
    this.onFollow = onFollow;
    this.camera = new Camera(element, (how) => (how === "pan" ? this.follow(false) : this.draw()));
    this.edges = svg("path", { class: "edges" });
    this.joins = svg("path", { class: "edges joins" });
    this.dots = [...Object.keys(STATUS_MARKS), "match"].map((name) => [name, svg("path", { class: `dots ${name}` })]);
    this.layer = svg("g");
    this.world = svg(
      "g",
      {},
      this.joins,
      this.edges,
      this.dots.map(([, path]) => path),
      this.layer,
    );
    element.append(svg("svg", { role: "none" }, glows(), this.world));
    new ResizeObserver(() => this.draw()).observe(element);
    element.addEventListener("click", (event) => {
      if (this.camera.dragged) return;
      const id = event.target.closest(".node")?.dataset.id;
      if (id && event.target.closest(".fold")) this.toggleFold(id);
      else if (id) onOpen(id);
      else if (this.camera.scale < DETAIL_SCALE) this.camera.zoom(6, this.camera.pointOf(event));
    });
  }

  load(nodes) {
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    this.repaint();
  }

  /** For when every shape is out of date, as in another language. */
  repaint() {
    this.#shapes.clear();
    this.layer.replaceChildren();
    this.changed();
  }

  changed() {
    this.#stale = true;
    this.draw();
  }

  follow(on) {
    this.following = on;
    this.onFollow(on);
    this.draw();
  }

  toggleFold(id) {
    if (!this.folded.delete(id) && this.spots.get(id)?.children) this.folded.add(id);
    this.follow(false);
    this.changed();
  }

  fit({ readable = false } = {}) {
    const corner = { x: 0, y: 0 };
    for (const { x, y } of this.placed().values()) Object.assign(corner, { x, y: Math.max(y, corner.y) });
    this.camera.fit(corner, readable ? READABLE_SCALE : undefined);
  }

  /** Puts the cursor on a node, and unfolds and moves as far as it takes to see it. */
  goTo(id) {
    for (let node = this.nodes.get(id); node && !this.placed().has(id); node = this.nodes.get(node.parentId))
      if (this.folded.delete(node.parentId)) this.#stale = true;
    const spot = this.placed().get(id);
    if (!spot) return;
    this.cursorId = id;
    if (this.camera.scale < DETAIL_SCALE) this.fit({ readable: true });
    this.camera.reveal(spot);
    this.follow(false);
  }

  placed() {
    if (this.#stale)
      this.spots = layOut(
        [...this.nodes.values()].sort((a, b) => a.order - b.order),
        this.folded,
      );
    this.#stale = false;
    return this.spots;
  }

  /** The newest node of the work in progress, else the newest of all. */
  liveSpot() {
    const spots = [...this.placed().values()];
    return spots.findLast(({ node }) => node.status !== "pending") ?? spots.at(-1);
  }

  draw() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#render();
    });
  }

  #render() {
    const { camera } = this;
    const live = this.following && this.liveSpot();
    if (live) camera.reveal(live);
    const { scale } = camera;
    const [left, right] = [-camera.x / scale - MARGIN, (camera.size.width - camera.x) / scale + MARGIN];
    const [top, bottom] = [-camera.y / scale - MARGIN, (camera.size.height - camera.y) / scale + MARGIN];
    const isFar = scale < DETAIL_SCALE;
    // An edge of a few pixels lies under its own dots.
    const isDrawn = (from, to) => from && from.x <= right && (to.x - from.x + Math.abs(to.y - from.y)) * scale > 6;
    const [edges, joins, inView] = [[], [], []];
    for (const spot of this.placed().values()) {
      if (spot.x < left) continue;
      if (isDrawn(spot.from, spot)) edges.push(pathBetween(spot.from, spot, spot.opens ? "early" : "late"));
      for (const join of spot.joins) if (isDrawn(join, spot)) joins.push(pathBetween(join, spot, "late"));
      if (spot.x <= right && spot.y >= top && spot.y <= bottom) inView.push(spot);
    }
    this.world.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${scale})`);
    this.element.classList.toggle("searching", this.matches.size > 0);
    this.edges.setAttribute("d", edges.join(""));
    this.joins.setAttribute("d", joins.join(""));
    this.#renderDots(isFar ? inView : []);
    this.#renderShapes(isFar ? [] : inView);
  }

  /** Dots that would cover one another are drawn once. A bug is a cross, so that it does not rest on colour. */
  #renderDots(spots) {
    const pixel = 1 / this.camera.scale;
    const snap = (at) => Math.round(at / (4 * pixel));
    const cross = `m${-4 * pixel} ${-4 * pixel}l${8 * pixel} ${8 * pixel}m0 ${-8 * pixel}l${-8 * pixel} ${8 * pixel}`;
    for (const [name, path] of this.dots) {
      const own = spots.filter(({ node }) => (name === "match" ? this.matches.has(node.id) : node.status === name));
      const cells = new Map(own.map(({ x, y }) => [snap(x) * 1e6 + snap(y), { x, y }]));
      const marks = [...cells.values()].map(({ x, y }) => `M${x} ${y}${name === "bug" ? cross : "h1"}`);
      path.setAttribute("d", marks.join(""));
    }
  }

  #renderShapes(spots) {
    const shapes = new Map();
    for (const spot of spots) {
      const { id, status, name, nodeType } = spot.node;
      const look = [status, name, nodeType, spot.lane, spot.hidden, spot.children > 0].join();
      const old = this.#shapes.get(id);
      const shape = old?.look === look ? old : { look, element: shapeOf(spot, spot.hidden > 0) };
      const { element } = shape;
      if (shape !== old) this.layer.append(element);
      const transform = `translate(${spot.x} ${spot.y})`;
      if (element.getAttribute("transform") !== transform) element.setAttribute("transform", transform);
      element.classList.toggle("match", this.matches.has(id));
      element.ariaSelected = id === this.cursorId;
      shapes.set(id, shape);
    }
    for (const [id, shape] of this.#shapes) if (shapes.get(id) !== shape) shape.element.remove();
    this.#shapes = shapes;
    this.element.setAttribute("aria-activedescendant", shapes.get(this.cursorId)?.element.id ?? "");
  }
}
