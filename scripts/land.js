// The coastline as one SVG path, in tenths of a degree east and south.
// The data is Natural Earth's 1:110m land, which is in the public domain.
import { readFileSync } from "node:fs";
import { feature } from "topojson-client";

const topology = JSON.parse(readFileSync(new URL(import.meta.resolve("world-atlas/land-110m.json")), "utf8"));
const continents = /** @type {import("geojson").FeatureCollection<import("geojson").MultiPolygon>} */ (/** @type {unknown} */ (feature(topology, topology.objects.land)));

/** @param {number[][]} ring */
function outline(ring) {
  const points = ring.map(([longitude, latitude]) => [Math.round(longitude * 10), Math.round(-latitude * 10)]);
  // A step over the date line is the short one; the page repeats the land every 360 degrees.
  const steps = points.slice(1).map(([x, y], previous) => [((x - points[previous][0] + 5400) % 3600) - 1800, y - points[previous][1]]);
  const turn = steps.reduce((sum, [east]) => sum + east, 0);
  const roundThePole = turn === 0 ? "" : `V900h${-turn}`;
  return `M${points[0].join(" ")}l${steps.flat().join(" ").replaceAll(" -", "-")}${roundThePole}z`;
}

export const land = continents.features[0].geometry.coordinates.flat().map(outline).join("");
