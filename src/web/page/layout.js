// Runs in a web worker, so that laying out thousands of nodes never blocks dragging and zooming.
importScripts("d3.min.js");

onmessage = ({ data }) => {
  const nodes = Array.from({ length: data.count }, () => ({ x: NaN, y: NaN }));
  const links = data.links.map((/** @type {number[]} */ [source, target]) => ({ source, target }));
  const simulation = d3
    .forceSimulation(nodes)
    .alphaDecay(0.04)
    .force("links", d3.forceLink(links).distance(40))
    .force("charge", d3.forceManyBody().strength(-60).theta(1.2))
    .force("x", d3.forceX().strength(0.03))
    .force("y", d3.forceY().strength(0.05))
    .stop();
  for (let sent = 0, done = false; !done; ) {
    simulation.tick();
    done = simulation.alpha() < 0.005;
    if (!done && performance.now() - sent < 60) continue;
    sent = performance.now();
    postMessage({ places: Float32Array.from(nodes.flatMap((node) => [node.x, node.y])), done });
  }
};
