// The rows in each cluster.
"use strict";

const sizeBars = {
  type: "bar",
  x: data.clusters.map((cluster) => `Cluster ${cluster.number}`),
  y: data.clusters.map((cluster) => cluster.size),
  text: data.clusters.map((cluster) => whole(cluster.size)),
  textposition: "outside",
  cliponaxis: false,
  hoverinfo: "x+text",
  marker: { color: data.clusters.map((cluster) => seriesColour(cluster.number - 1)) },
};

draw("sizes", [sizeBars], { xaxis: axis("", { showgrid: false }), yaxis: axis("", { visible: false }), bargap: 0.4 });
