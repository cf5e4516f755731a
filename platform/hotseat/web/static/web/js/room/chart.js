import { el, svg } from "../dom.js";
import { gettext } from "../i18n.js";
import { toneOf } from "../people.js";
import { lastOf } from "../values.js";
import { page } from "./page.js";

/** @import { Series } from "../types.js" */

const [WIDTH, LEFT, MARGIN] = [340, 44, 12];
// A TV cannot scroll, so its chart is flatter and keeps the whole width.
const HEIGHT = page.mode === "tv" ? 116 : 170;
// Lines differ by their dashes too, for those who cannot tell the colours apart.
const DASHES = ["none", "9 7", "0.1 7", "14 7 0.1 7", "3 7", "20 8"];

/** Round numbers that enclose the scores. @param {number[]} scores */
function gridLevels(scores) {
  const [low, high] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) || 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {Series} series @param {number} index @param {number[][]} points */
function line({ tone }, index, points) {
  const [cx, cy] = lastOf(points) || [];
  return svg(
    "g",
    { "data-tone": toneOf(tone) },
    svg("polyline", {
      points: points.join(" "),
      "stroke-dasharray": DASHES[index % DASHES.length],
    }),
    cx !== undefined && svg("circle", { cx, cy, r: 4.5 }),
  );
}

/** @param {Series[]} all */
function summary(all) {
  const sentences = all.map(({ label, points }) => {
    const values = {
      name: label,
      low: Math.min(...points),
      high: Math.max(...points),
      last: lastOf(points) || 0,
    };
    return gettext(
      "%(name)s ranged from %(low)s to %(high)s points, and ended on %(last)s.",
      values,
    );
  });
  return sentences.join(" ");
}

/** @param {Series[]} all */
export function courseChart(all) {
  const steps = Math.max(0, ...all.map(({ points }) => points.length - 1));
  if (!steps)
    return el("p", { class: "muted" }, gettext("The game ended before any score changed."));
  const levels = gridLevels(all.flatMap(({ points }) => points));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ step) => LEFT + (step / steps) * (WIDTH - LEFT - MARGIN);
  const y = (/** @type {number} */ score) =>
    MARGIN + ((high - score) / (high - low)) * (HEIGHT - 2 * MARGIN);
  const grid = levels.flatMap((level) => [
    svg("path", { d: `M${LEFT} ${y(level)}H${WIDTH - MARGIN}`, class: level ? null : "zero" }),
    svg("text", { x: LEFT - 6, y: y(level) + 4 }, String(level).replace("-", "−")),
  ]);
  const lines = all.map((series, index) =>
    line(
      series,
      index,
      series.points.map((score, step) => [x(step), y(score)]),
    ),
  );
  const keys = all.map((series, index) => {
    const sample = svg(
      "svg",
      { viewBox: "0 0 40 12", "aria-hidden": true },
      line(series, index, [
        [2, 6],
        [34, 6],
      ]),
    );
    return el("li", { class: "inline" }, sample, series.label);
  });
  return el(
    "figure",
    { class: "chart stage" },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary(all) },
      ...grid,
      ...lines,
    ),
    el("ul", { class: "row centre" }, ...keys),
  );
}
