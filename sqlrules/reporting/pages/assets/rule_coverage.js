// The rows that each decision rule gets right and wrong.
"use strict";

function ruleBars(name, shade, rowsOf) {
  return {
    type: "bar",
    name,
    x: data.rules.map((rule) => String(rule.position)),
    y: data.rules.map(rowsOf),
    hovertext: data.rules.map(
      (rule) =>
        `<b>Rule ${rule.position}: ${paragraph(rule.prediction)}</b><br>${paragraph(rule.text)}<br>` +
        `Right on ${whole(rule.correct)} of ${counted(rule.covered, "row")}`,
    ),
    hoverinfo: "text",
    marker: { color: colour(shade) },
  };
}

draw(
  "coverage",
  [ruleBars("Right", "accent", (rule) => rule.correct), ruleBars("Wrong", "colour-1", (rule) => rule.covered - rule.correct)],
  {
    barmode: "stack",
    bargap: data.rules.length < 6 ? 0.6 : 0.25,
    xaxis: axis("Rule", { type: "category", showgrid: false, tickangle: 0 }),
    yaxis: axis("Rows decided", { tickformat: "," }),
    showlegend: true,
    legend: { orientation: "h", y: 1, yanchor: "bottom", traceorder: "normal" },
  },
);
