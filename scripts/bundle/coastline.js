// The coastline as one SVG path, in tenths of a degree east and south.
// The data is Natural Earth's 1:110m land, which is in the public domain.
import { readFileSync } from "node:fs";
import { feature } from "topojson-client";

const FULL_TURN = 3600;
const SOUTH_POLE = 900;

/** A step over the date line is the short one; the page repeats the land at every turn. @param {number} east */
const shortWay = (east) => ((east + 1.5 * FULL_TURN) % FULL_TURN) - FULL_TURN / 2;

/** @param {number[][]} ring */
function outline(ring) {
  const points = ring.map(([longitude, latitude]) => [
    Math.round(longitude * 10),
    Math.round(-latitude * 10),
  ]);
  const steps = points.slice(1).map(([x, y], previous) => {
    const [fromX, fromY] = points[previous];
    return [shortWay(x - fromX), y - fromY];
  });
  const turn = steps.reduce((sum, [east]) => sum + east, 0);
  const roundThePole = turn === 0 ? "" : `V${SOUTH_POLE}h${-turn}`;
  return `M${points[0].join(" ")}l${steps.flat().join(" ").replaceAll(" -", "-")}${roundThePole}z`;
}

export function coastline() {
  const topology = JSON.parse(
    readFileSync(new URL(import.meta.resolve("world-atlas/land-110m.json")), "utf8"),
  );
  const land = /** @type {import("geojson").FeatureCollection<import("geojson").MultiPolygon>} */ (
    /** @type {unknown} */ (feature(topology, topology.objects.land))
  );
  return land.features[0].geometry.coordinates.flat().map(outline).join("");
}
