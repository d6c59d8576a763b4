// Draws the standings and the scores, and replays the games.

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} x
 * @property {string} o
 * @property {number[]} moves cells, from 1
 * @property {number} opening how many of them were given
 * @property {"X" | "O" | null} winner
 * @property {{kind: string, detail: string, by: string[]} | null} forfeit
 */

/** @typedef {{name: string, scores: [string, number][]}} Entrant */

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/**
 * @type {{conditions: string, result: string[], width: number, height: number,
 *   standings: Record<string, any>[], entrants: Entrant[]}}
 */
const { conditions, result, width, height, standings, entrants } = JSON.parse(
  byId("summary-data").textContent,
);
/** @type {Game[]} */
const games = JSON.parse(byId("games-data").textContent);
const places = new Map(entrants.map(({ name }, index) => [name, index + 1]));
const baselines = new Set(standings.filter((row) => row.baseline).map((row) => row.entrant));

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: object, text?: string | number) => SVGElement} */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return Object.assign(element, { textContent: text });
}

/** @type {(text: string, player: string, opponent?: string) => HTMLElement} */
function gamesButton(text, player, opponent = "") {
  const onclick = () => {
    [byId("player").value, byId("opponent").value] = [player, opponent];
    listGames();
    byId("games").scrollIntoView();
    byId("game").focus({ preventScroll: true });
  };
  return el("button", { onclick }, text);
}

/** @type {(entrant: string, name?: string) => HTMLElement} */
function rowHeading(entrant, name = entrant) {
  const className = baselines.has(entrant) ? "text baseline" : "text";
  const heading = { className, scope: "row", title: name };
  return el("th", heading, `${places.get(entrant)}. `, gamesButton(name, entrant));
}

/** @type {(id: string, headings: HTMLElement[], rows: HTMLElement[][]) => void} */
function fillTable(id, headings, rows) {
  const head = el("tr", {}, el("th", { className: "text" }, "Name"), ...headings);
  const body = el("tbody", {}, ...rows.map((cells) => el("tr", {}, ...cells)));
  byId(id).append(el("thead", {}, head), body);
}

function drawStandings() {
  /** @type {[string, (row: Record<string, any>) => unknown, string?][]} */
  const all = [
    ["Rating", (row) => `${row.rating} ± ${row.margin}`],
    ["Score", (row) => `${Math.round(100 * row.score)}%`],
    ["Points", (row) => row.points ?? ""],
    ["Won", (row) => row.wins],
    ["Drawn", (row) => row.draws],
    ["Lost", (row) => row.losses],
    ["Forfeits", (row) => row.forfeits || ""],
    ["Mean ms", (row) => row.mean_ms.toFixed(1)],
    ["Slowest ms", (row) => row.slowest_ms],
    ["Passed", (row) => row.passed.join(", "), "text"],
    ["Id", (row) => row.id, "text"],
  ];
  const columns = all.filter(([, value]) => standings.some((row) => value(row) !== ""));
  const cells = (/** @type {Record<string, any>} */ row) =>
    columns.map(([, value, className = ""]) => el("td", { className }, String(value(row))));
  fillTable(
    "standings-table",
    columns.map(([title, , className = ""]) => el("th", { className }, title)),
    standings.map((row) => [rowHeading(row.entrant, row.name), ...cells(row)]),
  );
}

/** A class that played only the baselines has a column for each of those, and no more. */
function drawScores() {
  const isRoundRobin = entrants.some(
    ({ name, scores }) => !baselines.has(name) && scores.some(([other]) => !baselines.has(other)),
  );
  const rows = entrants.filter(({ name }) => isRoundRobin || !baselines.has(name));
  const columns = entrants.filter(({ name }) => isRoundRobin || baselines.has(name));
  const cells = (/** @type {Entrant} */ { name, scores }) => {
    const against = new Map(scores);
    return columns.map(({ name: other }) => {
      const score = against.get(other);
      if (score === undefined) return el("td", {});
      const style = `background: hsl(${score < 0.5 ? 15 : 200} 80% 50% / ${Math.abs(score - 0.5) * 0.8})`;
      const button = gamesButton(String(Math.round(100 * score)), name, other);
      return el("td", { style, title: `${name} against ${other}` }, button);
    });
  };
  const heading = (/** @type {Entrant} */ { name }) =>
    el("th", { title: name }, columns.length > 8 ? String(places.get(name)) : name);
  fillTable(
    "scores-table",
    columns.map(heading),
    rows.map((row) => [rowHeading(row.name), ...cells(row)]),
  );
}

/** @param {Game} game */
function outcome({ x, o, winner, forfeit }) {
  if (!winner) return forfeit ? "Both forfeited" : "Drawn";
  return `${winner === "X" ? x : o} won${forfeit ? " by forfeit" : ""}`;
}

function listGames() {
  const wanted = [byId("player").value, byId("opponent").value].filter(Boolean);
  const listed = document.createDocumentFragment();
  for (const game of games.filter(({ x, o }) => wanted.every((name) => [x, o].includes(name)))) {
    const { number, x, o } = game;
    listed.append(new Option(`${number}. ${x} – ${o}: ${outcome(game)}`, String(number)));
  }
  byId("game").replaceChildren(listed);
  show(Infinity);
}

/** @type {(column: number) => string} */
const letter = (column) => String.fromCharCode(97 + column);

/** @type {(cell: number) => [number, number]} */
const place = (cell) => [(cell - 1) % width, Math.floor((cell - 1) / width)];

/** @type {(cell: number) => string} */
const square = (cell) => letter(place(cell)[0]) + (height - place(cell)[1]);

/** @param {number[]} moves */
function drawBoard(moves) {
  const [columns, rows] = [[...Array(width).keys()], [...Array(height).keys()]];
  const lines = [
    ...columns.map((x) => `M${x} 0V${height - 1}`),
    ...rows.map((y) => `M0 ${y}H${width - 1}`),
  ];
  const stone = (/** @type {number} */ cell, /** @type {number} */ ply) => {
    const [[x, y], isLast] = [place(cell), ply === moves.length - 1];
    const [fill, ink] = ply % 2 ? ["#fff", "#111"] : ["#111", "#fff"];
    const ring = { stroke: isLast ? "#e02d1b" : "#111", "stroke-width": isLast ? 0.12 : 0.03 };
    return [
      shape("circle", { cx: x, cy: y, r: 0.44, fill, ...ring }),
      shape("text", { x, y, fill: ink }, ply + 1),
    ];
  };
  const frame = { x: -1.2, y: -0.7, width: width + 0.9, height: height + 0.9 };
  byId("board").setAttribute("viewBox", Object.values(frame).join(" "));
  byId("board").replaceChildren(
    shape("rect", { ...frame, rx: 0.2, fill: "#e6c88f" }),
    shape("path", { d: lines.join(""), stroke: "#7a6238", "stroke-width": 0.03 }),
    ...columns.map((x) => shape("text", { x, y: height - 0.2 }, letter(x))),
    ...rows.map((y) => shape("text", { x: -0.85, y }, height - y)),
    ...moves.flatMap(stone),
  );
}

/** @param {number} wanted how many of the chosen game's moves */
function show(wanted) {
  const game = games[byId("game").value - 1];
  const { moves = [], opening = 0 } = game ?? {};
  const ply = Math.max(0, Math.min(wanted, moves.length));
  const last = moves[ply - 1];
  Object.assign(byId("ply"), { max: moves.length, value: ply });
  drawBoard(moves.slice(0, ply));
  const given = ply <= opening ? ", given by the opening" : "";
  const told = last ? `Move ${ply} of ${moves.length}: ${square(last)}${given}.` : "No move yet.";
  const texts = {
    move: game ? told : "These two did not meet.",
    sides: game && `Black (X): ${game.x}\nWhite (O): ${game.o}`,
    result: game && `${outcome(game)}. ${game.forfeit?.detail ?? ""}`,
    record: moves.map(square).join(" "),
  };
  Object.entries(texts).forEach(([id, text]) => (byId(id).textContent = text ?? ""));
}

const step = (/** @type {number} */ moves) => show(Number(byId("ply").value) + moves);

byId("about").textContent = [`${games.length} games: ${conditions}.`, ...result].join("\n");
for (const id of ["player", "opponent"]) {
  byId(id).append(new Option("anyone", ""), ...entrants.map(({ name }) => new Option(name, name)));
  byId(id).onchange = listGames;
}
byId("game").onchange = () => show(Infinity);
byId("ply").oninput = () => step(0);
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("games").onkeydown = (/** @type {KeyboardEvent} */ event) => {
  const moves = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!moves || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(moves);
};
drawStandings();
drawScores();
listGames();
