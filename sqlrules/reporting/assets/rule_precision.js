// Each decision rule's rows against its precision.
"use strict";

const MOST_NUMBERED = 30;
const MOST_IN_LEGEND = 8;

const answers = [...new Set(data.rules.map((rule) => rule.prediction))];
const dotsByAnswer = answers.map((answer, place) => {
  const rules = data.rules.filter((rule) => rule.prediction === answer);
  return {
    name: plain(answer),
    mode: data.rules.length <= MOST_NUMBERED ? "markers+text" : "markers",
    x: rules.map((rule) => rule.covered),
    y: rules.map((rule) => rule.precision),
    text: rules.map((rule) => rule.position),
    textfont: { size: 11, color: "white" },
    hovertext: rules.map((rule) => `<b>Rule ${rule.position}: ${paragraph(answer)}</b><br>${paragraph(rule.text)}`),
    hoverinfo: "text",
    marker: {
      size: data.rules.length <= MOST_NUMBERED ? 22 : 9,
      color: seriesColour(place),
      line: { color: "white", width: 1 },
    },
  };
});

draw("precision", dotsByAnswer, {
  xaxis: spreadAxis("Rows decided", data.rules.map((rule) => rule.covered), { tickformat: "," }),
  yaxis: axis("Precision", { tickformat: ".3~p", tickmode: "auto" }),
  showlegend: answers.length <= MOST_IN_LEGEND,
  legend: { orientation: "h", y: 1, yanchor: "bottom" },
});
