import { byId } from "./dom.js";

const MARGIN = { left: 40, right: 14, top: 8, bottom: 20 };

/**
 * A line through [x, y] points.
 * @type {(id: string, points: number[][], x: any, y: any, xFormat: any) => void}
 */
export function plot(id, points, x, y, xFormat) {
  const { width, height } = byId(id).getBoundingClientRect();
  if (width === 0) return;
  const floor = height - MARGIN.bottom;
  x.range([MARGIN.left, width - MARGIN.right]);
  y.range([floor, MARGIN.top]);
  const svg = d3.select(byId(id));
  svg.selectAll("*").remove();
  const across = d3.axisLeft(y).ticks(3, y.base ? "~s" : ",~f").tickSize(MARGIN.left + MARGIN.right - width);
  svg.append("g").attr("transform", `translate(${MARGIN.left},0)`).call(across);
  const along = x.base ? d3.axisBottom(x).ticks(4, xFormat) : d3.axisBottom(x).ticks(3).tickFormat(xFormat);
  svg.append("g").attr("transform", `translate(0,${floor})`).call(along);
  const placed = points.map(([a, b]) => [x(a), y(b)]);
  svg.append("path").attr("class", "area").attr("d", d3.area().y0(floor)(placed));
  svg.append("path").attr("class", "line").attr("d", d3.line()(placed));
}
