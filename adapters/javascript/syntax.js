// Rewrites a script or a module so that its top-level statements can be run one at a time.

/** The parser that Node carries for its own use, which `--expose-internals` lends out. */
const acorn = require(/** @type {string} */ ("internal/deps/acorn/acorn/dist/acorn"));

/** @typedef {any} Node a node of an ESTree */

/**
 * @param {string} source
 * @param {string} name what to call the source in an error
 * @returns {Node}
 */
function parse(source, name) {
  const options = { ecmaVersion: "latest", locations: true, allowReturnOutsideFunction: true };
  const errors = [];
  for (const sourceType of ["script", "module"]) {
    try {
      return acorn.parse(source, { ...options, sourceType });
    } catch (error) {
      errors.push(/** @type {any} */ (error));
    }
  }
  const { message, loc } = errors.reduce((a, b) => (a.pos >= b.pos ? a : b));
  const error = new SyntaxError(message.replace(/ \(\d+:\d+\)$/, ""));
  throw Object.assign(error, { stack: `at ${name}:${loc?.line ?? 1}:1` });
}

/**
 * Visits `node` and all below it, but not below one for which `visit` gives false.
 * @param {Node} node
 * @param {(node: Node) => unknown} visit
 */
function walk(node, visit) {
  if (typeof node?.type !== "string" || visit(node) === false) return;
  Object.values(node)
    .flat()
    .forEach((child) => walk(child, visit));
}

/** @param {Node} node */
const isFunction = (node) => node.type.includes("Function");

/**
 * The names that a statement or a pattern declares in the scope where it stands.
 * @param {Node} node
 * @returns {string[]}
 */
function declared(node) {
  if (node?.type === "Identifier") return [node.name];
  if (!node || node.type.endsWith("Statement")) return [];
  const { id, declaration, declarations, specifiers, local, properties, elements } = node;
  const inner = id ?? declaration ?? declarations ?? local ?? properties ?? elements;
  const target = inner ?? node.value ?? node.left ?? node.argument;
  return [node.type === "ImportDeclaration" ? specifiers : target].flat().flatMap(declared);
}

/**
 * Pages keep their functions inside a handler or a function that is called at once. Where the call
 * wants one of those, the wrapper's statements take its place.
 * @param {Node[]} body
 * @param {Set<string>} wanted
 * @returns {Node[]}
 */
function unwrapped(body, wanted) {
  const known = new Set(body.flatMap(declared));
  /** @param {Node} statement */
  const definesWanted = (statement) =>
    (statement.declarations?.map((/** @type {Node} */ it) => it.init) ?? [statement]).some(
      (/** @type {Node} */ it) => it && /Function|Class|Call|Object/.test(it.type),
    ) && declared(statement).some((name) => wanted.has(name) && !known.has(name));
  for (const [index, statement] of body.entries()) {
    /** @type {Node[] | undefined} */
    let inner;
    if (declared(statement).some((name) => wanted.has(name))) continue;
    walk(statement, (node) => {
      if (isFunction(node) && node.body.body?.some?.(definesWanted)) inner ??= node.body.body;
      return !inner;
    });
    if (inner)
      return unwrapped([...body.slice(0, index), ...inner, ...body.slice(index + 1)], wanted);
  }
  return body;
}

/**
 * The body of a function that hands each statement to `__step`, on its own line of the source. All
 * top-level names become `var`s, so that one is still there when its statement was abandoned.
 * @param {string} original
 * @param {Node} tree
 * @param {Set<string>} wanted the names that the call mentions
 */
function stepwise(original, tree, wanted) {
  // Only a real module has `import.meta`. The stand-in is as long, so that offsets hold.
  const source = original.replace(/\bimport\.meta\b/g, "import_meta");
  const body = unwrapped(tree.body, wanted);
  const names = new Set();
  let [code, line, exported] = ["", 1, ""];
  const text = (/** @type {Node} */ node) => source.slice(node.start, node.end);
  const key = (/** @type {Node} */ node) => JSON.stringify(node.name ?? node.value);

  /** @type {(node: Node, piece: string) => void} */
  function emit(node, piece) {
    const padded = "\n".repeat(Math.max(0, node.loc.start.line - line)) + piece;
    line += padded.split("\n").length - 1;
    code += padded;
  }

  /** @type {(node: Node, piece: string) => void} */
  function step(node, piece) {
    let isAsync = false;
    walk(node, (inner) => {
      isAsync ||= inner.type === "AwaitExpression" || inner.await === true;
      return !isFunction(inner);
    });
    emit(node, `__step(${node.loc.start.line}, ${isAsync ? "async " : ""}() => {${piece}});`);
  }

  /** The statement without the `var` of its nested declarations, which belong to the whole file. */
  function withoutVars(/** @type {Node} */ statement) {
    let piece = text(statement);
    walk(statement, (node) => {
      const isSimple = (/** @type {Node} */ it) => it.id.type === "Identifier";
      if (node.kind === "var" && node.declarations.every(isSimple)) {
        declared(node).forEach((name) => names.add(name));
        const at = node.start - statement.start;
        piece = `${piece.slice(0, at)}   ${piece.slice(at + 3)}`;
      }
      return !isFunction(node);
    });
    return piece;
  }

  /** @param {Node} node */
  function add(node) {
    const from = node.source && `require(${text(node.source)})`;
    if (node.type === "FunctionDeclaration" && node.id) {
      emit(node, text(node));
    } else if (node.type === "VariableDeclaration") {
      for (const one of node.declarations) if (one.init) step(one, `(${text(one)})`);
    } else if (node.type === "ClassDeclaration") {
      step(node, `${node.id.name} = ${text(node)}`);
    } else if (node.type === "ImportDeclaration") {
      const bind = (/** @type {Node} */ { type, local, imported }) => {
        const part = imported ? `[${key(imported)}]` : "";
        return `${local.name} = __m${type.includes("Default") ? ".default ?? __m" : part};`;
      };
      step(node, `const __m = ${from}; ${node.specifiers.map(bind).join("")}`);
    } else if (node.type === "ExportAllDeclaration") {
      step(
        node,
        `Object.assign(exports, ${node.exported ? `{${key(node.exported)}: ${from}}` : from})`,
      );
    } else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      if (!declaration.id || !declaration.type.endsWith("Declaration")) {
        return step(declaration, `exports.default = (${text(declaration)})`);
      }
      add(declaration);
      exported += `__export("default", () => ${declaration.id.name});`;
    } else if (node.type === "ExportNamedDeclaration") {
      if (node.declaration) add(node.declaration);
      for (const name of declared(node)) exported += `__export("${name}", () => ${name});`;
      for (const { local, exported: alias } of node.specifiers) {
        exported += `__export(${key(alias)}, () => ${from ? `${from}[${key(local)}]` : local.name});`;
      }
    } else {
      step(node, withoutVars(node));
    }
    if (node.type !== "FunctionDeclaration") declared(node).forEach((name) => names.add(name));
  }

  body.forEach(add);
  const isStrict = tree.sourceType === "module" || body.some((it) => it.directive === "use strict");
  const variables = [...names].map((name) => `var ${name};`).join("");
  return `${isStrict ? '"use strict";' : ""}${variables}${code}\n${exported}`;
}

module.exports = { parse, stepwise, walk };
