// What a variable or a parameter is for, going by its name and its value.

/** The first of these that has a word of a name says what the name is for. */
const ROLES = {
  flag: "is maximizing maximising maximize maximise maximizer ismax max maxi",
  board: "board gameboard reboard grid state cells squares field matrix table tablero b bo brd",
  depth: "depth ply",
  size: "size n dim dimension",
  alpha: "alpha",
  beta: "beta",
  level: "level difficulty mode",
  blank: "empty blank",
  me: "computer comp com ai bot cpu machine robot robo pc me my own",
  other: "opponent opp other human hu man enemy user them person",
  cell: "move row col column index idx pos position square cell spot event e id x y i j",
  side: "player mark marker letter symbol sign turn side piece token char color choice current",
};
const CHORES =
  "start restart init initialize reset setup main loop draw render print show update prompt mouse";
const MARKS = "board.filter((cell) => cell === me || cell === other).length";

/**
 * @param {string} name
 * @param {string} words
 */
function says(name, words) {
  const own = name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return own.some((word) => words.split(" ").includes(word.toLowerCase()));
}

/** @param {string} name */
const role = (name) => Object.entries(ROLES).find(([, words]) => says(name, words))?.[0];

/** @param {string} name */
const isBot = (name) => says(name, `${ROLES.me} best`);

/** @param {string} name of a function that runs the game, and may set off a whole search on the way */
const isChore = (name) => says(name, CHORES) && !isBot(name) && !says(name, "move minimax");

/** @param {string} name */
const isScore = (name) => says(name, "score scores win wins winner won");

/** @param {unknown} value */
const isUnset = (value) => (value ?? "") === "" || (Array.isArray(value) && !value.length);

/** @type {(value: any) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && value !== globalThis;

/** @param {Set<string>} literals */
const hardest = (literals) =>
  [...literals]
    .filter((it) => /^(impossible|unbeatable|expert|hard)$/i.test(it))
    .map((it) => `'${it}'`);

/**
 * What a game may have put in a variable by the time that the bot is to move.
 * @param {string} name
 * @param {unknown} value
 * @param {Set<string>} literals
 * @returns {string[]}
 */
function atItsTurn(name, value, literals) {
  const kind = role(name);
  if (typeof value === "boolean") {
    if (says(name, "turn")) return says(name, ROLES.me) ? ["true"] : ["false", "true"];
    if (says(name, "over ended finished")) return value ? ["false"] : [];
    return says(name, "active running playing started") ? ["true"] : [];
  }
  if (isScore(name) || !(isUnset(value) || asFlag(value))) return [];
  if (kind === "level") return hardest(literals);
  if (value === 0 && says(name, "moves turns count counter marked filled")) return [MARKS];
  if (says(name, "turn current")) return value === 0 ? ["me", MARKS] : ["me"];
  return kind === "side" ? ["other", "me"] : kind === "me" || kind === "other" ? [kind] : [];
}

/** @param {unknown} value undefined for what is no mark */
function asFlag(value) {
  const isText = typeof value === "string" && value.length < 12;
  return isText || value === null || Number.isInteger(value) ? String(value) : undefined;
}

/**
 * The form and the blank of an empty board.
 * @param {any} value
 */
function boardIn(value) {
  if (!isObject(value)) return undefined;
  const items = Array.isArray(value) ? [...value] : Object.values(value);
  const isGrid = items.length === 3 && items.every((row) => Array.isArray(row) && row.length === 3);
  const flat = Array.isArray(value) ? { 9: "board", 10: "board10" }[items.length] : undefined;
  const form = isGrid ? "rows" : Object.keys(value).join("") === "123456789" ? "numbered" : flat;
  const cells = isGrid ? items.flatMap((row) => [...row]) : items.slice(-9);
  if (!form || cells.some((cell) => Object(cell) === cell)) return undefined;
  const counting = { "012345678": "index", 123456789: cells[0] === 1 ? "number" : "digit" };
  const isSame = cells.every((cell) => cell === cells[0]);
  return { form, blank: isSame ? String(cells[0]) : Reflect.get(counting, cells.join("")) };
}

module.exports = {
  MARKS,
  asFlag,
  atItsTurn,
  boardIn,
  hardest,
  isBot,
  isChore,
  isObject,
  isScore,
  isUnset,
  role,
  says,
};
