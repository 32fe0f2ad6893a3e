import { readable } from "./dom.js";

const MOST_LABELS = 40;
/** While the picture moves, only so many links are drawn, which keeps it smooth without a graphics card. */
const LINKS_IN_MOTION = 1200;

/** A graph on a canvas, with dragging, zooming and picking. */
export class Picture {
  /** @param {HTMLCanvasElement} canvas @param {any} graph @param {(index: number) => void} onChoose @param {AbortSignal} signal */
  constructor(canvas, graph, onChoose, signal) {
    this.canvas = canvas;
    this.signal = signal;
    /** @type {number[][]} */
    this.links = graph.links;
    /** @type {any[]} */
    this.nodes = graph.nodes.map((/** @type {any} */ node) => ({ ...node, x: 0, y: 0, near: [] }));
    for (const [source, target] of this.links) {
      this.nodes[source].near.push(this.nodes[target]);
      this.nodes[target].near.push(this.nodes[source]);
    }
    this.byImportance = [...this.nodes.slice(0, 1), ...this.nodes.slice(1).sort((a, b) => b.near.length - a.near.length)];
    this.places = new Float32Array(2 * this.nodes.length);
    this.view = d3.zoomIdentity;
    this.fits = true;
    this.isLaidOut = false;
    this.frame = 0;
    this.rest = 0;
    /** @type {any} */
    this.chosen = null;

    this.zoom = d3.zoom().scaleExtent([0.01, 20]).on("zoom", () => {
      const { transform, sourceEvent } = d3.event;
      this.view = transform;
      if (sourceEvent) this.fits = false;
      this.redraw(true);
    });
    d3.select(canvas).call(this.zoom);
    canvas.addEventListener("click", (event) => {
      this.chosen = this.nodeAt(event);
      onChoose(Math.max(0, this.nodes.indexOf(this.chosen)));
      this.redraw(false);
    }, { signal });
    canvas.addEventListener("mousemove", (event) => {
      const node = this.nodeAt(event);
      canvas.title = node ? node.title || readable(node.url) : "";
      canvas.style.cursor = node ? "pointer" : "";
    }, { signal });
    addEventListener("resize", () => this.redraw(true), { signal });
  }

  layOut() {
    const worker = new Worker("layout.js");
    this.signal.addEventListener("abort", () => worker.terminate());
    worker.onmessage = ({ data }) => {
      this.places = data.places;
      if (this.fits) this.fit();
      this.isLaidOut = Boolean(data.done);
      this.redraw(true);
    };
    worker.postMessage({ count: this.nodes.length, links: this.links });
  }

  fit() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => d3.extent([0, ...this.places.filter((_, i) => i % 2 === axis)]));
    const scale = Math.min(3, (width - 60) / (right - left), (height - 60) / (bottom - top));
    const centred = d3.zoomIdentity.translate(width / 2, height / 2).scale(scale).translate(-(left + right) / 2, -(top + bottom) / 2);
    d3.select(this.canvas).call(this.zoom.transform, centred);
  }

  /** @param {MouseEvent} event */
  nodeAt({ offsetX, offsetY }) {
    let [nearest, least] = [null, 14];
    for (const node of this.nodes) {
      const distance = Math.hypot(node.x - offsetX, node.y - offsetY);
      if (distance < least) [nearest, least] = [node, distance];
    }
    return /** @type {any} */ (nearest);
  }

  /** @param {boolean} moving */
  redraw(moving) {
    if (this.signal.aborted) return;
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
    this.frame = requestAnimationFrame(() => this.draw(moving));
    if (moving) this.rest = setTimeout(() => this.redraw(false), 250);
  }

  /** @param {boolean} moving */
  draw(moving) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (this.canvas.width !== pixels.width || this.canvas.height !== pixels.height) Object.assign(this.canvas, pixels);
    const pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    const style = getComputedStyle(this.canvas);
    /** @type {(name: string) => string} */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    this.nodes.forEach((node, i) => {
      node.x = this.view.applyX(this.places[2 * i]);
      node.y = this.view.applyY(this.places[2 * i + 1]);
      node.radius = Math.max(this.nodes.length > 1000 ? 1.5 : 3, Math.min(14, (3 + Math.sqrt(node.near.length) * 0.7) * Math.min(1.2, this.view.k)));
      node.seen = node.x > -20 && node.x < width + 20 && node.y > -20 && node.y < height + 20;
    });

    const stride = moving ? Math.ceil(this.links.length / LINKS_IN_MOTION) : 1;
    const pairs = this.links.filter((_, i) => i % stride === 0).map((link) => link.map((end) => this.nodes[end]));
    const seen = pairs.filter(([a, b]) => a.seen || b.seen);
    drawLinks(pen, seen, colour("fringe"), this.links.length > 3000 ? 0.18 : 0.55, !moving || seen.length < LINKS_IN_MOTION / 4);
    const chosen = this.chosen ? this.links.map((link) => link.map((end) => this.nodes[end])).filter((pair) => pair.includes(this.chosen)) : [];
    drawLinks(pen, chosen, colour("text"), 0.6, true);
    const labels = placeLabels(pen, (this.chosen ? [this.chosen, ...this.chosen.near] : this.byImportance).filter((node) => node.seen), width);
    // A label's halo hides links, but no node.
    Object.assign(pen, { strokeStyle: colour("card"), lineWidth: 4, lineJoin: "round" });
    for (const { text, x, y } of labels) pen.strokeText(text, x, y);
    for (const kind of ["fringe", "followed", "internal"]) {
      pen.fillStyle = colour(kind);
      for (const node of this.nodes) if (node.seen && node.kind === kind) drawDot(pen, node, moving && this.nodes.length > 1000);
    }
    pen.fillStyle = colour("text");
    for (const { text, x, y } of labels) pen.fillText(text, x, y);
    if (this.isLaidOut) this.canvas.dataset.settled = "true";
  }
}

/** @type {(pen: CanvasRenderingContext2D, pairs: any[][], colour: string, opacity: number, withArrows: boolean) => void} */
function drawLinks(pen, pairs, colour, opacity, withArrows) {
  Object.assign(pen, { strokeStyle: colour, fillStyle: colour, globalAlpha: opacity, lineWidth: 1 / devicePixelRatio });
  pen.beginPath();
  for (const [from, to] of pairs) {
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.stroke();
  pen.globalAlpha = Math.min(1, 1.6 * opacity);
  if (withArrows) for (const [from, to] of pairs) drawArrowhead(pen, from, to);
  pen.globalAlpha = 1;
}

/**
 * Its tip touches the page that is linked to. A link that is too short for one gets none.
 * @type {(pen: CanvasRenderingContext2D, from: any, to: any) => void}
 */
function drawArrowhead(pen, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const size = Math.min(10, (length - from.radius - to.radius) / 3);
  if (size < 4 || !to.seen) return;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const [x, y] = [to.x - dx * (to.radius + 1), to.y - dy * (to.radius + 1)];
  pen.beginPath();
  pen.moveTo(x, y);
  for (const side of [-0.4, 0.4]) pen.lineTo(x - size * (dx + side * dy), y - size * (dy - side * dx));
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, node: any, hurried: boolean) => void} */
function drawDot(pen, { x, y, radius }, hurried) {
  if (hurried && radius < 3) return pen.fillRect(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/**
 * Places as many labels as fit without overlapping.
 * @type {(pen: CanvasRenderingContext2D, nodes: any[], width: number) => {text: string, x: number, y: number}[]}
 */
function placeLabels(pen, nodes, width) {
  pen.font = "12px system-ui, sans-serif";
  /** @type {{text: string, x: number, y: number, size: number}[]} */
  const placed = [];
  for (const node of nodes.slice(0, 5 * MOST_LABELS)) {
    node.label = node.label || [...(node.title || new URL(node.url).host)].slice(0, 32).join("");
    const size = (node.labelSize = node.labelSize || pen.measureText(node.label).width);
    const x = node.x + node.radius + 3 + size > width ? node.x - node.radius - 3 - size : node.x + node.radius + 3;
    const y = node.y + 4;
    if (placed.some((other) => Math.abs(other.y - y) < 16 && x < other.x + other.size + 8 && other.x < x + size + 8)) continue;
    if (placed.push({ text: node.label, x, y, size }) >= Math.min(MOST_LABELS, width / 30)) break;
  }
  return placed;
}
