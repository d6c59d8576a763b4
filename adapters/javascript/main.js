// Serves a session over standard input and output. ../README.md has the protocol.

const crypto = require("node:crypto");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const vm = require("node:vm");
const { Abandon } = require("./watch.js");

/** Takes the pipes for the protocol, and leaves the program with nothing to read or write to. */
function openChannel() {
  const [input, output] = [fs.openSync("/dev/fd/0", "r"), fs.openSync("/dev/fd/1", "w")];
  for (const descriptor of [0, 1]) {
    fs.closeSync(descriptor);
    fs.openSync("/dev/null", "r+");
  }
  const { readSync, writeFileSync } = fs;
  const chunk = Buffer.alloc(1 << 16);
  return {
    /** @returns {any} the next request, which is sent only once the last is answered */
    receive() {
      const chunks = [];
      for (let size; (size = readSync(input, chunk));) {
        chunks.push(Buffer.from(chunk.subarray(0, size)));
        if (chunk[size - 1] === 10) return JSON.parse(Buffer.concat(chunks).toString());
      }
      return null;
    },
    /** @param {object} reply */
    send: (reply) => writeFileSync(output, JSON.stringify(reply) + "\n"),
  };
}

/** @type {Omit<import("./loader.js").Host, "tell">} */
const NODE = {
  resolve(name, importer) {
    const start = path.join(path.dirname(importer), name);
    const files = name.startsWith(".") ? [start, `${start}.js`, path.join(start, "index.js")] : [];
    return files.find((file) => /\.[cm]?js$/.test(file) && fs.existsSync(file));
  },
  read: (file) => fs.readFileSync(file, "utf8"),
  scripts: () =>
    fs
      .readdirSync(".", { withFileTypes: true })
      .filter((it) => it.isFile() && /^[^.].*\.js$/.test(it.name))
      .map(({ name }) => ({ file: name, source: fs.readFileSync(name, "utf8") })),
  require: (name, importer) => createRequire(path.resolve(importer))(name),
  meta(file) {
    const filename = path.resolve(file);
    return { filename, dirname: path.dirname(filename), url: pathToFileURL(filename).href };
  },
  errorLine(code) {
    try {
      new vm.Script(`async () => {${code}}`, { filename: "" });
    } catch (error) {
      return Number(/** @type {Error} */ (error).stack?.match(/:(\d+)\n/)?.[1] ?? 1);
    }
  },
};

async function main() {
  const { receive, send } = openChannel();
  const Kind = process.argv.includes("game")
    ? require("./game.js").Game
    : require("./session.js").Session;
  const session = new Kind({ ...NODE, tell: (doing) => send({ doing }) });
  const below = (/** @type {number} */ size) => session.chance?.below(size) ?? 0;
  Object.assign(crypto, {
    /** @type {(low: number, high?: number) => number} */
    randomInt: (low, high) => (high === undefined ? below(low) : low + below(high - low)),
  });
  process.exit = () => {
    throw new Abandon("it exits");
  };
  // What goes wrong in the background of a game that nobody plays is no fault of its moves.
  process.on("uncaughtException", () => {}).on("unhandledRejection", () => {});
  for (let request; (request = receive());) send(await session.handle(request));
}

main().catch((error) => fs.writeSync(2, `${error}\n`));
