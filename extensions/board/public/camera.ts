const MAX_SCALE = 2.5;
const MIN_SCALE = 0.0005;
const DRAG_PX = 5;

export interface Point {
  x: number;
  y: number;
}

/** Pan and zoom by mouse, wheel and touch. A point of the graph is drawn at `point * scale + (x, y)`. */
export class Camera {
  x = 90;
  y = 140;
  scale = 1;
  /** The latest press moved, so the click that ends it is no click. */
  dragged = false;
  readonly element: HTMLElement;
  readonly onMove: (how: "pan" | "zoom") => void;

  constructor(element: HTMLElement, onMove: Camera["onMove"]) {
    this.element = element;
    this.onMove = onMove;
    const pointers = new Map<number, PointerEvent>();
    let travelled = 0;
    element.addEventListener("pointerdown", (event) => {
      pointers.set(event.pointerId, event);
      travelled = 0;
      this.dragged = false;
    });
    addEventListener("pointermove", (event) => {
      const before = pointers.get(event.pointerId);
      if (!before) return;
      pointers.set(event.pointerId, event);
      travelled += Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
      if (travelled < DRAG_PX) return;
      this.dragged = true;
      const other = [...pointers.values()].find((each) => each !== event);
      const spread = (a: MouseEvent, b: MouseEvent): number =>
        Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
      if (other) this.zoom(spread(event, other) / spread(before, other), this.pointOf(other));
      else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
    });
    for (const name of ["pointerup", "pointercancel"] as const)
      addEventListener(name, (event) => pointers.delete(event.pointerId));
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX, 0);
      else
        this.zoom(2 ** (-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), this.pointOf(event));
    };
    element.addEventListener("wheel", onWheel, { passive: false });
  }

  get size(): { width: number; height: number } {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  pan(dx: number, dy: number): void {
    this.x += dx;
    this.y += dy;
    this.onMove("pan");
  }

  zoom(factor: number, around: Point = { x: this.size.width / 2, y: this.size.height / 2 }): void {
    const ratio = Math.min(MAX_SCALE, Math.max(MIN_SCALE, this.scale * factor)) / this.scale;
    this.x = around.x - (around.x - this.x) * ratio;
    this.y = around.y - (around.y - this.y) * ratio;
    this.scale *= ratio;
    this.onMove("zoom");
  }

  /** Shows the box from the origin to this corner. */
  fit(corner: Point, minScale: number = MIN_SCALE): void {
    const { width, height } = this.size;
    this.scale = Math.max(minScale, Math.min(1.15, (width - 130) / (corner.x || 1), (height - 190) / (corner.y || 1)));
    this.x = (width - corner.x * this.scale) / 2;
    this.y = Math.max(120, (height - corner.y * this.scale) / 2 + 10);
    this.onMove("zoom");
  }

  /** Moves no further than it takes to have a point well in view. */
  reveal(point: Point): void {
    const { width, height } = this.size;
    const shift = (at: number, size: number, margin: number): number =>
      Math.min(Math.max(at, margin), Math.max(margin, size - margin)) - at;
    this.x += shift(point.x * this.scale + this.x, width, 64);
    this.y += shift(point.y * this.scale + this.y, height, 110);
  }
}
