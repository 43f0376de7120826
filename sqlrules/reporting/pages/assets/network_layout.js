// Places the nodes of a small network in a box: linked nodes near each other, and no label on another.
"use strict";

const [SPRING_ROUNDS, PARTING_ROUNDS] = [250, 80];

// Gives each node, which has a `width` and `height`, its centre `x` and `y`. The same network always looks the same.
function layOut(nodes, links, width, height) {
  const spacing = Math.sqrt((width * height) / Math.max(nodes.length, 10));
  const pairs = nodes.flatMap((node, place) => nodes.slice(0, place).map((other) => [node, other]));
  const keepInside = (node) => {
    node.x = within(node.x, node.width / 2, width);
    node.y = within(node.y, node.height / 2, height);
  };
  // They start on a spiral, with the first in the middle.
  nodes.forEach((node, place) => {
    const [radius, angle] = [0.4 * Math.sqrt((place + 0.5) / nodes.length), place * 2.4];
    Object.assign(node, { x: width * (0.5 + radius * Math.cos(angle)), y: height * (0.5 + radius * Math.sin(angle)) });
  });

  for (let round = 0; round < SPRING_ROUNDS; round++) {
    const heat = 1 - round / SPRING_ROUNDS;
    for (const { from, to } of links) {
      pull(from, to, (distance) => (0.25 * heat * (distance - 0.65 * spacing)) / Math.min(from.degree, to.degree));
    }
    for (const [one, other] of pairs) pull(one, other, (distance) => -0.1 * heat * Math.max(0, 1.2 * spacing - distance));
    for (const node of nodes) {
      node.x += 0.004 * heat * (width / 2 - node.x);
      node.y += 0.004 * heat * (height / 2 - node.y) * (width / height);
      keepInside(node);
    }
  }
  stretch(nodes, "x", width);
  stretch(nodes, "y", height);
  for (let round = 0; round < PARTING_ROUNDS; round++) {
    for (const [one, other] of pairs) separate(one, other);
    nodes.forEach(keepInside);
  }
}

const within = (position, margin, length) => Math.max(margin, Math.min(length - margin, position));

// Spreads the nodes along one side of the box, up to twice as far apart.
function stretch(nodes, along, length) {
  const positions = nodes.map((node) => node[along]);
  const [low, high] = [Math.min(...positions), Math.max(...positions)];
  const factor = Math.min(2, (0.85 * length) / (high - low));
  for (const node of nodes) node[along] = length / 2 + factor * (node[along] - (low + high) / 2);
}

// Moves each node toward the other, by a step that depends on their distance.
function pull(one, other, stepAt) {
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  const distance = Math.hypot(dx, dy) || 1;
  const share = stepAt(distance) / distance;
  shift(one, other, share * dx, share * dy);
}

// Parts two boxes that overlap, by the shorter way.
function separate(one, other) {
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  const across = (one.width + other.width) / 2 - Math.abs(dx);
  const down = (one.height + other.height) / 2 - Math.abs(dy);
  if (across <= 0 || down <= 0) return;
  if (across < down) shift(one, other, (dx < 0 ? across : -across) / 2, 0);
  else shift(one, other, 0, (dy < 0 ? down : -down) / 2);
}

function shift(one, other, dx, dy) {
  one.x += dx;
  one.y += dy;
  other.x -= dx;
  other.y -= dy;
}
