// The worker in which someone's code runs, behind gate.js. It can load nothing, so it has no
// imports, and asks the page for Pyodide's files.

/**
 * @typedef {object} Start
 * @property {"python" | "javascript"} language
 * @property {Record<string, string>} adapter The adapter's files, by their paths.
 * @property {string} imports Python's import statements, whose packages Pyodide may have.
 */

/** @typedef {(request: object) => Promise<unknown>} Handle */
/** @typedef {(label: string) => void} Tell */

/** Pyodide wants a URL. Nothing is ever asked of this one. */
const INDEX = "https://pyodide.invalid/";
/** The adapter puts a stand-in in its place. */
const listen = addEventListener.bind(globalThis);

listen("message", ({ ports: [port] }) => port && serve(port), { once: true });

/** @param {MessagePort} page */
function serve(page) {
  const send = page.postMessage.bind(page);
  /** @type {Tell} */
  const tell = (label) => send({ label });
  /** @param {string} name @returns {Promise<Blob>} */
  const file = (name) => {
    const { port1, port2 } = new MessageChannel();
    send({ file: name }, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error(`No ${name}`)));
    });
  };
  /** @type {Handle} The first request is a {@link Start}. */
  let handle = async (request) => {
    const start = /** @type {Start} */ (request);
    await checkConfinement();
    handle = await (start.language === "python" ? python(start, tell, file) : script(start, tell));
    return {};
  };
  page.onmessage = ({ data }) =>
    handle(data).then(
      (reply) => send({ reply }),
      (error) => send({ failure: `${error}`.trim().split("\n").at(-1) }),
    );
  // What the code throws from a callback of its own is no failure of the worker.
  listen("error", (event) => event.preventDefault());
}

/** A proxy may have dropped the policy. This request would be for nothing, and go nowhere. */
async function checkConfinement() {
  const canFetch = await fetch("data:,").then(Boolean, () => false);
  if (canFetch || origin !== "null") {
    throw new Error("its worker has no content security policy, so no code may run in it.");
  }
}

/**
 * The line of the syntax error in `code`. The error does not hold it, but its report does.
 * @param {string} code
 */
function errorLine(code) {
  let line;
  try {
    (0, eval)(`async () => {${code}}`);
  } catch (error) {
    listen("error", ({ lineno }) => (line = lineno || undefined), { once: true });
    reportError(error);
  }
  return line;
}

/**
 * @param {Start} start
 * @param {Tell} tell
 * @returns {Handle}
 */
function script({ adapter }, tell) {
  /** @type {Map<string, { exports: any }>} */
  const modules = new Map();
  /** @param {string} path */
  const include = (path) => {
    const name = path.replace("./", "");
    if (!modules.has(name)) {
      const module = { exports: {} };
      modules.set(name, module);
      new Function("module", "exports", "require", `${adapter[name]}`)(
        module,
        module.exports,
        include,
      );
    }
    return modules.get(name)?.exports;
  };
  // What a game for Node's console uses to talk to its player.
  const { inert } = include("./stubs.js");
  const exit = () => {
    throw new (include("./watch.js").Abandon)("it exits");
  };
  const streams = { stdin: inert, stdout: inert, stderr: inert };
  Object.assign(globalThis, { process: { ...streams, argv: [], env: {}, on() {}, exit } });
  Object.assign(globalThis, { global: globalThis });
  const session = new (include("./session.js").Session)({ tell, errorLine });
  return async (request) => session.handle(request);
}

/**
 * @param {Start} start
 * @param {Tell} tell
 * @param {(name: string) => Promise<Blob>} file
 * @returns {Promise<Handle>}
 */
async function python({ adapter, imports }, tell, file) {
  /** @param {string} name */
  const load = async (name) =>
    import(`data:text/javascript,${encodeURIComponent(await (await file(name)).text())}`);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
  ]);
  const refuse = fetch;
  globalThis.fetch = async (url) =>
    new Response(await file(`${url}`.replace(INDEX, "")), {
      // Only WebAssembly's loader looks at the type.
      headers: { "content-type": "application/wasm" },
    });
  const ignore = () => {};
  const pyodide = await loadPyodide({
    indexURL: INDEX,
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" },
    stdout: ignore,
    stderr: ignore,
  });
  // A package that cannot be had shows when the code imports it.
  await pyodide.loadPackagesFromImports(imports, { errorCallback: ignore }).catch(ignore);
  globalThis.fetch = refuse;
  for (const [path, source] of Object.entries(adapter)) {
    pyodide.FS.mkdirTree(`/adapter/${path.replace(/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`/adapter/${path}`, source);
  }
  pyodide.pyimport("sys").path.append("/adapter");
  const session = pyodide.pyimport("tictactell_adapter.session").Session(tell);
  return async (request) => JSON.parse(session.handle_json(JSON.stringify(request)));
}
