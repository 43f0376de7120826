// The items of the strongest rules, as a network.
"use strict";

const PIXELS_PER_NODE = 19000;
const LINKS_PER_NODE = 1.3;
const [LETTER_WIDTH, LINE_HEIGHT, DOT_ROOM] = [7.5, 15, 22];

const network = document.getElementById("network");

// A longer rule would link an item that only rides along, so those serve only where there are no others.
function clearest(rules) {
  const gaining = rules.filter((rule) => rule.excess > 0);
  const pairs = gaining.filter((rule) => itemsOf(rule).length === 2);
  return [pairs.filter((rule) => !rule.doubtful), pairs].find((some) => some.length) ?? gaining;
}

// The rules come strongest first.
function strongestLinks(rules, mostNodes) {
  const [items, links] = [new Set(), new Map()];
  for (const rule of rules) {
    for (const from of rule.antecedent) {
      for (const to of rule.consequent) {
        const key = [from, to].sort().join();
        const fits = items.size + !items.has(from) + !items.has(to) <= mostNodes;
        if (fits && !links.has(key) && links.size < LINKS_PER_NODE * mostNodes) {
          links.set(key, { from, to, rule });
          items.add(from).add(to);
        }
      }
    }
  }
  return [[...items], [...links.values()]];
}

function itemNode(item, links) {
  const lines = wrapped(data.items[item].label, 16, 3);
  return {
    item,
    lines,
    degree: links.filter(({ from, to }) => from === item || to === item).length,
    width: LETTER_WIDTH * Math.max(...lines.map((line) => line.length)) + 12,
    height: LINE_HEIGHT * lines.length + DOT_ROOM + 8,
  };
}

function drawNetwork(rules) {
  const [width, height] = [network.clientWidth, network.clientHeight];
  const [items, itemLinks] = strongestLinks(clearest(rules), Math.max(12, (width * height) / PIXELS_PER_NODE));
  const nodes = items.map((item) => itemNode(item, itemLinks));
  const nodeOf = (item) => nodes[items.indexOf(item)];
  const links = itemLinks.map(({ from, to, rule }) => ({ from: nodeOf(from), to: nodeOf(to), rule }));
  layOut(nodes, links, width, height);
  // A node's dot is at the top of its box, above the label.
  for (const node of nodes) node.y -= (node.height - DOT_ROOM) / 2;

  const lines = links.map(({ from, to, rule }) => ({
    type: "line",
    layer: "below",
    x0: from.x,
    y0: from.y,
    x1: to.x,
    y1: to.y,
    line: { color: "#c4d6e6", width: 1 + (4 * rule.excess) / links[0].rule.excess },
  }));
  const midpoints = {
    mode: "markers",
    x: links.map(({ from, to }) => (from.x + to.x) / 2),
    y: links.map(({ from, to }) => (from.y + to.y) / 2),
    text: links.map(({ rule }) => ruleTooltip(rule)),
    hoverinfo: "text",
    marker: { opacity: 0 },
  };
  const dots = {
    mode: "markers+text",
    x: nodes.map((node) => node.x),
    y: nodes.map((node) => node.y),
    customdata: items,
    text: nodes.map((node) => node.lines.map(plain).join("<br>")),
    textposition: "bottom center",
    textfont: { size: 11, color: colour("ink"), shadow: "0 0 2px white, 0 0 2px white, 0 0 3px white" },
    hovertext: items.map((item) => paragraph(data.items[item].label)),
    hoverinfo: "text",
    marker: {
      size: nodes.map((node) => Math.min(DOT_ROOM, 8 + 3 * Math.sqrt(node.degree))),
      color: items.map((item) => colour(String(item) === filters.chosen.value ? "colour-1" : "accent")),
      opacity: 1,
    },
  };
  return draw("network", [midpoints, dots], {
    shapes: lines,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: axis("", { visible: false, range: [0, width] }),
    yaxis: axis("", { visible: false, range: [height, 0] }),
  });
}

whenFiltered(drawNetwork);
network.on("plotly_click", ({ points: [{ customdata: item }] }) => item !== undefined && chooseItem(item));
