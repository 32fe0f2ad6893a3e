/** @type {WeakMap<Element, () => void>} */
const drawers = new WeakMap();
/** @type {ResizeObserver} */
const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => (target.isConnected ? /** @type {any} */ (drawers.get(target))() : sizes.unobserve(target))));

/** @type {(chart: Element, points: any[][], x: any, y: any, xFormat: any) => void} */
function draw(chart, points, x, y, xFormat) {
  const { width, height } = chart.getBoundingClientRect();
  if (width === 0) return;
  const em = parseFloat(getComputedStyle(chart).fontSize);
  const [left, right, floor] = [Math.min((y.base ? 3 : 2 + 0.6 * y.domain()[1].toLocaleString("en").length) * em, width / 3), width - Math.min(2 * em, width / 8), height - 2 * em];
  x.range([left, right]);
  y.range([floor, em]);
  const svg = d3.select(chart);
  svg.selectAll("*").remove();
  const across = d3.axisLeft(y).ticks(3, y.base ? "~s" : ",~f").tickSize(left - right);
  svg.append("g").attr("transform", `translate(${left},0)`).call(across);
  const ticks = Math.max(1, Math.min(3, Math.floor((right - left) / (7 * em))));
  const along = x.base ? d3.axisBottom(x).ticks(ticks + 1, xFormat) : d3.axisBottom(x).ticks(ticks).tickFormat(xFormat);
  svg.append("g").attr("transform", `translate(0,${floor})`).call(along);
  const placed = points.map(([a, b]) => [x(a), y(b)]);
  svg.append("path").attr("class", "area").attr("d", d3.area().y0(floor)(placed));
  svg.append("path").attr("class", "line").attr("d", d3.line()(placed));
  for (const [a, b, marker] of points.filter((point) => point.length > 2)) svg.append("circle").attr("class", marker).attr("cx", x(a)).attr("cy", y(b)).attr("r", 4);
}

/**
 * Draws a line through [x, y] points, and again whenever the chart's size changes. A third value is a marker's class.
 * @type {typeof draw}
 */
export function plot(chart, ...line) {
  drawers.set(chart.parentElement || chart, () => draw(chart, ...line));
  sizes.observe(chart.parentElement || chart);
  draw(chart, ...line);
}
