// Support against confidence, coloured by lift.
"use strict";

const MOST_DOTS = 3000;
const LIFT_COLOURS = [[0, "#f2c85b"], [0.35, "#4fb398"], [0.7, "#1f6fb2"], [1, "#27195c"]];

function ruleTooltip(rule) {
  const side = (items) => paragraph(items.map((item) => data.items[item].label).join(" + "));
  return [
    ...(rule.segment === null ? [] : [paragraph(segmentOf(rule))]),
    `If <b>${side(rule.antecedent)}</b>`,
    `then <b>${side(rule.consequent)}</b>`,
    `${counted(rule.count, "basket")}, confidence ${percent(rule.confidence)}, lift ${ratio(rule.lift)}`,
  ].join("<br>");
}

whenFiltered((matching) => {
  const seen = matching.filter((rule) => rule.count > 0);
  // The highest lifts are drawn last, and so lie on top.
  const rules = seen.slice(0, MOST_DOTS).sort((a, b) => a.lift - b.lift);
  document.getElementById("scatter-note").textContent =
    seen.length > MOST_DOTS ? `These are the ${whole(MOST_DOTS)} that beat chance by the most baskets.` : "";
  // Lifts can differ a thousandfold, so their colours are on a log scale.
  const shades = rules.map((rule) => Math.log(rule.lift));
  const ticks = rules.length ? [0, 1, 2, 3, 4].map((step) => shades[0] + (step / 4) * (shades.at(-1) - shades[0])) : [];
  const supports = rules.map((rule) => rule.support);
  const dots = {
    mode: "markers",
    x: supports,
    y: rules.map((rule) => rule.confidence),
    text: rules.map(ruleTooltip),
    hoverinfo: "text",
    marker: {
      size: rules.length > 300 ? 6 : 10,
      opacity: 0.8,
      color: shades,
      colorscale: LIFT_COLOURS,
      colorbar: {
        title: { text: "Lift", side: "right" },
        tickvals: ticks,
        ticktext: ticks.map((tick) => ratio(Math.exp(tick))),
        thickness: 10,
        outlinewidth: 0,
      },
    },
  };
  draw("scatter", [dots], {
    xaxis: spreadAxis("Support", supports, { tickformat: ".3~p" }),
    yaxis: axis("Confidence", { tickformat: ".3~p" }),
  });
});
