// What all charts share.
"use strict";

const bodyStyle = getComputedStyle(document.body);
const colour = (name) => bodyStyle.getPropertyValue(`--${name}`).trim();
const seriesColour = (place) => colour(`colour-${place % 8}`);

// Plotly reads tags in its texts.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// The text in lines of at most `width` characters, cut short after `most` lines.
function wrapped(text, width, most) {
  const lines = text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, "gu")) ?? [text];
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}

const paragraph = (text) => wrapped(text, 44, 8).map(plain).join("<br>");

function axis(title, settings = {}) {
  const look = { gridcolor: colour("line"), zeroline: false, fixedrange: true, automargin: true };
  return { title: title ? { text: title, standoff: 10 } : {}, ...look, ...settings };
}

// A log axis where the values span enough to need one.
function spreadAxis(title, values, settings = {}) {
  const span = Math.max(...values) / Math.min(...values);
  return axis(span > 10 ? `${title} (log scale)` : title, {
    ...(span > 10 ? { type: "log", dtick: span > 1000 ? 1 : "D2", minorloglabels: "complete" } : { type: "linear" }),
    ...settings,
  });
}

function draw(id, traces, layout) {
  const look = {
    font: { family: bodyStyle.fontFamily, size: 12, color: colour("muted") },
    margin: { l: 10, r: 10, t: 16, b: 10 },
    hovermode: "closest",
    hoverlabel: { align: "left", bgcolor: "white", bordercolor: colour("muted"), font: { color: colour("ink") } },
    dragmode: false,
    showlegend: false,
  };
  return Plotly.react(id, traces, { ...look, ...layout }, { displayModeBar: false, responsive: true });
}
