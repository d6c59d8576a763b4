// Short names for what `npm run typecheck` generates from the server's /openapi.json.

import type { components, paths } from "./openapi.js";

type Schemas = components["schemas"];

export type Analysis = Schemas["Analysis"];
export type Game = Schemas["Game"];
export type Problem = Schemas["Problem"];
export type Profile = Schemas["Profile"];
export type ProgramLoss = Schemas["ProgramLoss"];
export type ProgramReport = Schemas["ProgramReport"];
export type Reply = Schemas["Reply"];
export type Rulebook = Schemas["Rulebook"];

export type Lobby = Answer<"/lobby", "get">;
export type ListedGame = Answer<"/players/{name}/games", "get">["games"][number];
export type Puzzle = Answer<"/puzzles", "get">["puzzles"][number];
export type Review = Answer<"/games/{id}/review", "get">;

export type Check = NonNullable<Rulebook["check"]>;
export type Choice = Schemas["Choice"];
export type Effect = Schemas["Effect"];
export type Loss = NonNullable<Check["first"]["shortest_loss"]>;
export type Mark = Reply["mark"];
export type OfferKind = NonNullable<Game["offer"]>["kind"];
export type ReviewedMove = Review["moves"][number];
export type Rule = Rulebook["rules"][number];
export type Settings = NonNullable<Body<"/games", "post">>;
export type Setup = Game["setup"];
export type Variant = Game["variant"];

export type Route = keyof paths;

/** The methods that a route has. */
export type Method<R extends Route> = {
  [M in "get" | "post" | "delete"]: paths[R][M] extends undefined ? never : M;
}["get" | "post" | "delete"];

/** The JSON that a request carries. */
export type Body<R extends Route, M extends Method<R>> = paths[R][M] extends {
  requestBody?: Json<infer Sent>;
}
  ? Sent
  : never;

/** The JSON that comes back when all is well. */
export type Answer<R extends Route, M extends Method<R>> = paths[R][M] extends {
  responses: { 200: Json<infer Found> } | { 201: Json<infer Made> };
}
  ? unknown extends Found
    ? Made
    : Found
  : never;

type Json<T> = { content: { "application/json": T } };

declare global {
  function SwaggerUIBundle(options: object): void;
}
