// The CSS that a style sheet relies on: what is under `@supports` has its fallback.
import { generate, parse, walk } from "css-tree";
import { data } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** A browser that ignores one of these loses only polish. */
const POLISH = new Set(
  `accent-color appearance font-family backdrop-filter color-scheme cursor forced-color-adjust hyphens mask
  mask-image outline overflow-anchor overscroll-behavior overscroll-behavior-x print-color-adjust
  field-sizing resize rotate scale zoom scrollbar-color scrollbar-gutter scrollbar-width text-size-adjust text-underline-offset
  text-wrap user-select -webkit-tap-highlight-color -webkit-text-size-adjust -webkit-touch-callout
  -webkit-user-select`.split(/\s+/),
);
const UNITS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^cq/, types.length.container_query_length_units],
];
const FUNCTIONS = { ...types["basic-shape"], ...types.gradient, ...types.color, ...types };

/** @param {any} node @param {string | undefined} property @returns {any[] | undefined} */
function featureOf(node, property) {
  const { name, unit } = node;
  switch (node.type) {
    case "Declaration":
      return [node.property, properties[node.property]];
    case "Identifier":
      return [`${property}: ${name}`, properties[property]?.[name]];
    case "Function":
      return [`${name}()`, FUNCTIONS[name]];
    case "Dimension":
      return [unit, UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? types.length[unit]];
    case "Atrule":
      return [`@${name}`, atRules[name]];
    case "Feature":
      return [`@media (${name})`, atRules.media[name]];
    case "FeatureRange":
      return ["a range in @media", atRules.media.range_syntax];
    case "NestingSelector":
      return ["nesting", selectors.nesting];
    case "Nth":
      return node.selector ? ["nth-child(of)", selectors["nth-child"].of_syntax] : undefined;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      if (
        name === "not" &&
        /[ ,>+~]|.[.:[]/.test(generate(node.children.first).replace(/\[.*?\]|\(.*\)/g, "x"))
      )
        return [":not() of more than one simple selector", selectors.not.selector_list];
      // A vendor's own selector stands in a rule of its own.
      return name.startsWith("-") ? undefined : [`:${name}`, selectors[name]];
  }
}

/** Each use says whether its rule follows a comment that starts with "Not for old TVs".
 * @param {string} text */
export function usesInStyles(text) {
  /** @type {(import("./support.js").Use & {notOnTvs: boolean})[]} */
  const uses = [];
  const sheet = parse(text, { positions: true, parseCustomProperty: true });
  /** @param {any} rule */
  const isMarked = (rule) =>
    !!rule && /\/\* Not for old TVs[^*]*\*\/\s*$/.test(text.slice(0, rule.loc.start.offset));
  walk(sheet, function (node) {
    if (node.type === "Atrule" && ["supports", "page"].includes(node.name)) return walk.skip;
    if (node.type === "Feature" && node.name === "forced-colors") return;
    if (node.type === "Declaration" && POLISH.has(node.property)) return walk.skip;
    const [name, feature] =
      node.type === "Rule" && this.rule
        ? ["nesting", selectors.nesting]
        : (featureOf(node, this.declaration?.property) ?? []);
    if (!feature) return;
    const notOnTvs = isMarked(this.rule) || isMarked(this.atrule);
    uses.push({ line: node.loc.start.line, name, feature, notOnTvs });
  });
  return uses;
}
