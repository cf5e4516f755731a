// Fails if the project in the working directory uses what the oldest supported browsers lack.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Project } from "ts-morph";
import { usesInScript } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { data, lacking, PHONES, TVS } from "./support.js";

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");
const paths = ["platform", "games", "decks", "templates"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`.replaceAll("\\", "/")),
);
const templates = paths.filter((path) => path.endsWith(".html"));
/** Each static file, by the name at which it is served. */
const served = new Map(
  paths
    .filter((path) => /\/static\/.*\.(js|css)$/.test(path))
    .map((path) => [path.split("/static/")[1], path]),
);

/** Whatever a page with the `tv` class loads, every game's table, and all that those import. */
function loadedByTvs() {
  const pages = templates.filter(
    (path) => path === "templates/web/base.html" || /body_class.*\btv\b/.test(read(path)),
  );
  const markup = pages
    .map(read)
    .join("")
    .replace(/{% if not tv %}.*?{% endif %}/gs, "");
  const names = new Set([
    ...[...markup.matchAll(/{% static '(.+?)'/g)].map((match) => match[1]),
    ...[...served.keys()].filter((name) => /^games\/\w+\/table\./.test(name)),
  ]);
  for (const name of names) {
    if (!served.has(name)) continue;
    for (const [, target] of read(served.get(name)).matchAll(
      /(?:from|import)[ (url]+"(.+?)"(?! \*\/)/g,
    ))
      names.add(posix.join(posix.dirname(name), target));
  }
  return names;
}

/** @param {string} text */
function usesInMarkup(text) {
  const { global_attributes: attributes, elements } = data.html;
  const features = { popover: attributes.popover, inert: attributes.inert, ...elements.button };
  return text
    .split("\n")
    .flatMap((content, index) =>
      [...content.matchAll(/<\w[^>]*? (popover|popovertarget|commandfor|inert)[ =>]/g)].map(
        ([, name]) => ({ line: index + 1, name, feature: features[name] }),
      ),
    );
}

/** @param {string} path @param {any[]} uses @param {boolean} onTvs */
function report(path, uses, onTvs) {
  for (const { line, name, feature, notOnTvs } of uses) {
    const browsers = lacking(feature, onTvs && !notOnTvs ? TVS : PHONES);
    if (!browsers.length) continue;
    console.log(`${path}:${line}: ${name} is missing from ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}

const project = new Project({ tsConfigFilePath: "tsconfig.json" });
const checker = project.getTypeChecker().compilerObject;
const onTvs = loadedByTvs();
for (const [name, path] of served) {
  const uses = name.endsWith(".css")
    ? usesInStyles(read(path))
    : usesInScript(project.getSourceFileOrThrow(path).compilerNode, checker);
  report(path, uses, onTvs.has(name));
}
for (const path of templates) report(path, usesInMarkup(read(path)), false);
if (process.exitCode) console.log('See "Old browsers" in docs/contributing.md.');
