// The syntax and the APIs that a script uses. Types tell an array's `at` from any other `at`.
import { ts } from "ts-morph";
import { data } from "./support.js";

const { operators, classes, statements, builtins, grammar, regular_expressions } = data.javascript;
const Kind = ts.SyntaxKind;
const SYNTAX = new Map([
  [Kind.QuestionDotToken, ["?.", operators.optional_chaining]],
  [Kind.QuestionQuestionToken, ["??", operators.nullish_coalescing]],
  [Kind.QuestionQuestionEqualsToken, ["??=", operators.nullish_coalescing_assignment]],
  [Kind.BarBarEqualsToken, ["||=", operators.logical_or_assignment]],
  [Kind.AmpersandAmpersandEqualsToken, ["&&=", operators.logical_and_assignment]],
  [Kind.ClassStaticBlockDeclaration, ["static {}", classes.static.initialization_blocks]],
  [Kind.ImportAttributes, ["import with", statements.import.import_attributes]],
  [Kind.NamespaceExport, ["export * as", statements.export.namespace]],
  [Kind.BigIntLiteral, ["BigInt", builtins.BigInt]],
]);
const PATTERNS = [
  [/\(\?<[=!]/, "lookbehind", regular_expressions.lookbehind_assertion],
  [/\/\w*v\w*$/, "the v flag", builtins.RegExp.unicodeSets],
  [/\/\w*d\w*$/, "the d flag", builtins.RegExp.hasIndices],
];

/** @param {ts.Node} node @returns {any[] | undefined} A name, and MDN's entry. */
function syntaxOf(node) {
  const awaits = ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier);
  if (awaits && !ts.findAncestor(node, ts.isFunctionLike))
    return ["top-level await", operators.await.top_level];
  if (ts.isPrivateIdentifier(node) && ts.isFunctionLike(node.parent))
    return ["a private method", classes.private_class_methods];
  if (ts.isPrivateIdentifier(node) && ts.isBinaryExpression(node.parent))
    return ["#field in", classes.private_class_fields_in];
  if (ts.isNumericLiteral(node) && node.getText().includes("_"))
    return ["1_000", grammar.numeric_separators];
  if (ts.isRegularExpressionLiteral(node))
    return PATTERNS.find(([pattern]) => pattern.test(node.text))?.slice(1);
  return SYNTAX.get(node.kind);
}

/** MDN files a mixin's members under each interface that has them, so the bases are tried too.
 * @param {ts.Type} type @returns {string[]} */
function interfacesOf(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(interfacesOf);
  const bases = (type.target ?? type).getBaseTypes() ?? [];
  return [type.symbol?.name, ...bases.flatMap(interfacesOf)];
}

/** @param {string} owner @param {string} name */
function member(owner, name) {
  const plain = owner.replace(/^Readonly|Constructor$/, "").replace(/^IteratorObject$/, "Iterator");
  const entry = builtins[plain] ?? data.api[plain] ?? builtins.Intl[plain];
  return [entry?.[name], entry?.[`${name}_static`]].find((found) => found?.__compat);
}

/** @param {ts.Node} node @param {ts.TypeChecker} checker @returns {any[] | undefined} */
function apiOf(node, checker) {
  if (!ts.isIdentifier(node)) return;
  const { parent, text: name } = node;
  const declared = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (declared.some((each) => !/\/lib\.[\w.]+\.d\.ts$/.test(each.getSourceFile().fileName))) return;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  if (!declared.length) {
    // JSON has no type, so a method called on it is taken for a list's or a string's.
    const isCalled =
      isMember && ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
    return isCalled ? [`.${name}`, member("Array", name) ?? member("String", name)] : undefined;
  }
  if (!isMember || parent.expression.getText() === "window")
    return [name, builtins[name] ?? data.api[name] ?? data.api.Window[name]];
  const receiver = checker.getTypeAtLocation(parent.expression).getNonNullableType();
  const owners = [
    ...declared.map((each) => each.parent.name?.text),
    ...interfacesOf(checker.getApparentType(receiver)),
    parent.expression.getText(),
  ];
  return [`.${name}`, owners.map((owner) => owner && member(owner, name)).find(Boolean)];
}

/** @param {ts.SourceFile} file @param {ts.TypeChecker} checker */
export function usesInScript(file, checker) {
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  /** @param {ts.Node} node */
  function visit(node) {
    const isExcused = /\/\/ Where supported/.test(file.text.slice(node.pos, node.getStart()));
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const statement = isExcused && ts.isStatement(node);
    // New syntax stops a whole module, so no comment excuses it.
    const [name, feature] = syntaxOf(node) ?? (excused ? undefined : apiOf(node, checker)) ?? [];
    if (feature) uses.push({ line, name, feature });
    excused += Number(statement);
    ts.forEachChild(node, visit);
    excused -= Number(statement);
  }
  let excused = 0;
  visit(file);
  return uses;
}
