import { Camera } from "./camera.ts";
import { STATUS_MARKS, svg } from "./dom.ts";
import { layOut, pathBetween, type Spot } from "./layout.ts";
import type { Model, View } from "./model.ts";
import { glows, shapeOf } from "./node-shape.ts";

/** Below this scale labels cannot be read, and nodes become dots in a handful of paths. */
const DETAIL_SCALE = 0.3;
const READABLE_SCALE = 0.8;
const MARGIN = 120;

type Shape = { look: string; element: SVGElement };

/** Draws the part of a conversation that is in view. */
export class Graph implements View {
  readonly element: HTMLElement;
  readonly camera: Camera;
  readonly folded = new Set<string>();
  spots = new Map<string, Spot>();
  following = true;
  readonly #model: Model;
  readonly #onFollow: (on: boolean) => void;
  readonly edges: SVGElement;
  readonly joins: SVGElement;
  readonly dots: [string, SVGElement][];
  readonly layer: SVGElement;
  readonly world: SVGElement;
  #shapes = new Map<string, Shape>();
  #stale = true;
  #frame?: number;

  constructor(element: HTMLElement, model: Model, onOpen: (id: string) => void, onFollow: (on: boolean) => void) {
    this.#model = model;
    this.element = element;
    this.#onFollow = onFollow;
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
      const target = event.target as Element;
      const id = target.closest(".node")?.getAttribute("data-id");
      if (id && target.closest(".fold")) this.toggleFold(id);
      else if (id) onOpen(id);
      else if (this.camera.scale < DETAIL_SCALE) this.camera.zoom(6, this.camera.pointOf(event));
    });
  }

  start(): void {
    this.fit({ readable: true });
    if (this.#model.nodes.size < 2) this.camera.x = 90;
    this.follow(true);
  }

  neighbour(key: string): string | undefined {
    const spots = [...this.placed().values()];
    const at = this.spots.get(this.#model.cursorId);
    if (key === "Home" || key === "End") return spots.at(key === "Home" ? 0 : -1)?.node.id;
    if (!at) return this.liveSpot()?.node.id;
    if (key === "ArrowLeft" || key === "ArrowRight")
      return spots[spots.indexOf(at) + (key === "ArrowLeft" ? -1 : 1)]?.node.id;
    const lane = spots.filter(({ lane }) => lane === at.lane + (key === "ArrowUp" ? -1 : 1));
    return lane.sort((a, b) => Math.abs(a.x - at.x) - Math.abs(b.x - at.x))[0]?.node.id;
  }

  /** For when every shape is out of date, as in another language. */
  repaint(): void {
    this.#shapes.clear();
    this.layer.replaceChildren();
    this.changed();
  }

  changed(): void {
    this.#stale = true;
    this.draw();
  }

  follow(on: boolean): void {
    this.following = on;
    this.#onFollow(on);
    this.draw();
  }

  toggleFold(id: string): void {
    if (!this.folded.delete(id) && this.spots.get(id)?.children) this.folded.add(id);
    this.follow(false);
    this.changed();
  }

  fit({ readable = false } = {}): void {
    const corner = { x: 0, y: 0 };
    for (const { x, y } of this.placed().values()) Object.assign(corner, { x, y: Math.max(y, corner.y) });
    this.camera.fit(corner, readable ? READABLE_SCALE : undefined);
  }

  reveal(id: string): void {
    for (const { id: above } of this.#model.ancestors(id)) if (this.folded.delete(above)) this.#stale = true;
    const spot = this.placed().get(id);
    if (!spot) return;
    if (this.camera.scale < DETAIL_SCALE) this.fit({ readable: true });
    this.camera.reveal(spot);
    this.follow(false);
  }

  placed(): Map<string, Spot> {
    if (this.#stale) this.spots = layOut(this.#model.ordered(), this.folded);
    this.#stale = false;
    return this.spots;
  }

  /** The newest node of the work in progress, else the newest of all. */
  liveSpot(): Spot | undefined {
    const spots = [...this.placed().values()];
    return spots.findLast(({ node }) => node.status !== "pending") ?? spots.at(-1);
  }

  draw(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      if (!this.element.hidden) this.#render();
    });
  }

  #render(): void {
    const { camera } = this;
    const live = this.following && this.liveSpot();
    if (live) camera.reveal(live);
    const { scale } = camera;
    const [left, right] = [-camera.x / scale - MARGIN, (camera.size.width - camera.x) / scale + MARGIN];
    const [top, bottom] = [-camera.y / scale - MARGIN, (camera.size.height - camera.y) / scale + MARGIN];
    const isFar = scale < DETAIL_SCALE;
    // An edge of a few pixels lies under its own dots.
    const isDrawn = (from: Spot, to: Spot): boolean =>
      from.x <= right && (to.x - from.x + Math.abs(to.y - from.y)) * scale > 6;
    const [edges, joins, inView]: [string[], string[], Spot[]] = [[], [], []];
    for (const spot of this.placed().values()) {
      if (spot.x < left) continue;
      if (spot.from && isDrawn(spot.from, spot))
        edges.push(pathBetween(spot.from, spot, spot.opens ? "early" : "late"));
      for (const join of spot.joins) if (isDrawn(join, spot)) joins.push(pathBetween(join, spot, "late"));
      if (spot.x <= right && spot.y >= top && spot.y <= bottom) inView.push(spot);
    }
    this.world.setAttribute("transform", `translate(${camera.x} ${camera.y}) scale(${scale})`);
    this.element.classList.toggle("searching", this.#model.matches.size > 0);
    this.edges.setAttribute("d", edges.join(""));
    this.joins.setAttribute("d", joins.join(""));
    this.#renderDots(isFar ? inView : []);
    this.#renderShapes(isFar ? [] : inView);
  }

  /** Dots that would cover one another are drawn once. A bug is a cross, so that it does not rest on colour. */
  #renderDots(spots: Spot[]): void {
    const pixel = 1 / this.camera.scale;
    const snap = (at: number): number => Math.round(at / (4 * pixel));
    const cross = `m${-4 * pixel} ${-4 * pixel}l${8 * pixel} ${8 * pixel}m0 ${-8 * pixel}l${-8 * pixel} ${8 * pixel}`;
    for (const [name, path] of this.dots) {
      const own = spots.filter(({ node }) =>
        name === "match" ? this.#model.matches.has(node.id) : node.status === name,
      );
      const cells = new Map(own.map(({ x, y }) => [snap(x) * 1e6 + snap(y), { x, y }]));
      const marks = [...cells.values()].map(({ x, y }) => `M${x} ${y}${name === "bug" ? cross : "h1"}`);
      path.setAttribute("d", marks.join(""));
    }
  }

  #renderShapes(spots: Spot[]): void {
    const shapes = new Map<string, Shape>();
    for (const spot of spots) {
      const { id, status, name, nodeType } = spot.node;
      const look = [status, name, nodeType, spot.lane, spot.hidden, spot.children > 0].join();
      const old = this.#shapes.get(id);
      const shape = old?.look === look ? old : { look, element: shapeOf(spot, spot.hidden > 0) };
      const { element } = shape;
      if (shape !== old) this.layer.append(element);
      const transform = `translate(${spot.x} ${spot.y})`;
      if (element.getAttribute("transform") !== transform) element.setAttribute("transform", transform);
      element.classList.toggle("match", this.#model.matches.has(id));
      element.ariaSelected = String(id === this.#model.cursorId);
      shapes.set(id, shape);
    }
    for (const [id, shape] of this.#shapes) if (shapes.get(id) !== shape) shape.element.remove();
    this.#shapes = shapes;
    this.element.setAttribute("aria-activedescendant", shapes.get(this.#model.cursorId)?.element.id ?? "");
  }
}
