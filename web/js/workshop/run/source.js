// The editor's text as a program: its language, and its parts.

/**
 * @typedef {object} Source
 * @property {"python" | "javascript"} language
 * @property {string} file
 * @property {{ name: string, source: string }[]} parts The file, or a notebook's code cells.
 * @property {string} imports
 */

/** What is common in one language and rare in the other. */
const PYTHON =
  /^[ \t]*(#|(class|if|elif|else|for|while|try)\b[^{;\n]*:[ \t]*(#.*)?$|from [\w.]+ import |import [\w., ]+$)|\b(lambda|True|False|None)\b/gm;
const JAVASCRIPT =
  /\bfunction\b[\s\w*]*\(|=>|===|\)\s*\{|^[ \t]*(\/\/|(const|let|var|export) )|;[ \t]*$/gm;
const MOST_NOTEBOOK_BYTES = 128 << 20;
const IMPORT = /^[ \t]*(?:import|from) (\w+)/gm;

/**
 * @param {string} text
 * @param {string} [chosen] A language, or nothing to have it deduced.
 * @returns {Source}
 */
export function readSource(text, chosen) {
  const cells = codeCells(text);
  const signs = (/** @type {RegExp} */ sign) => text.match(sign)?.length ?? 0;
  const looksPython = /^[ \t]*def \w+\(/m.test(text) || signs(PYTHON) >= signs(JAVASCRIPT);
  const isPython = cells || (chosen ? chosen === "python" : looksPython);
  const file = cells ? "bot.ipynb" : isPython ? "bot.py" : "bot.js";
  const parts = cells ?? [{ name: file, source: text }];
  const modules = parts.flatMap(({ source }) => [...source.matchAll(IMPORT)]);
  const imports = modules.map(([, name]) => `import ${name}\n`).join("");
  return { language: isPython ? "python" : "javascript", file, parts, imports };
}

/**
 * A notebook's plots would make it too large to open. Any other file is given as it is.
 * @param {File} file
 */
export async function withoutOutputs(file) {
  if (!/\.ipynb$/i.test(file.name) || file.size > MOST_NOTEBOOK_BYTES) return file;
  try {
    const notebook = JSON.parse(await file.text());
    for (const cell of notebook.cells) Object.assign(cell, { outputs: [], attachments: undefined });
    return new File([JSON.stringify(notebook, null, 1)], file.name);
  } catch {
    return file;
  }
}

/**
 * Undefined if `text` is no notebook.
 * @param {string} text
 */
function codeCells(text) {
  try {
    /** @type {{ cell_type: string, source: string | string[] }[]} */
    const cells = JSON.parse(text).cells;
    return cells.flatMap(({ cell_type, source }, index) =>
      cell_type === "code"
        ? {
            name: `bot.ipynb cell ${index + 1}`,
            source: [source].flat().join("").replaceAll("\r\n", "\n"),
          }
        : [],
    );
  } catch {
    return undefined;
  }
}
