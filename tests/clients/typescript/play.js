// Plays through openapi-fetch, typed by the server's own document. The argument is the server's URL.

/* global fetch, Response */
/** @import { Client } from "openapi-fetch" */
/** @import { components, paths } from "./generated/api.js" */

import assert from "node:assert/strict";
import { argv } from "node:process";
import createClient from "openapi-fetch";

const baseUrl = argv[2];
/** @type {Client<paths>} */
const api = createClient({ baseUrl });

async function playsAGameStartedWithoutABody() {
  let { data: game } = await api.POST("/games");
  assert(game);
  const params = { path: { id: game.id } };
  await api.POST("/games/{id}/moves", { params, body: { cell: "b2" } });
  ({ data: game } = await api.POST("/games/{id}/undo", { params }));
  assert.deepEqual([game?.version, game?.moves], [2, []]);

  while (game?.status === "playing") {
    /** @type {components["schemas"]["NewMove"]} */
    const body = { cell: game.legal_moves[0], version: game.version };
    ({ data: game } = await api.POST("/games/{id}/moves", { params, body }));
  }
  assert.deepEqual([game?.winner, game?.reply?.pattern?.name], ["O", "win"]);

  const { error } = await api.POST("/games/{id}/moves", { params, body: { cell: 9 } });
  assert.deepEqual([error?.code, error?.game?.id], ["game_over", params.path.id]);
}

async function playsAgainstAnUpload() {
  const { data: rulebook } = await api.POST("/rulebooks", {
    body: "# the far corner\n... ... .._ 9\n",
    bodySerializer: (text) => text,
    headers: { "Content-Type": "text/plain" },
  });
  assert(rulebook);
  assert.equal(rulebook.check?.unbeatable, false);
  const variant = { width: 3, height: 3, connect: 3 };
  const body = { opponent: rulebook.id, variant, moves: [1] };
  const { data: game } = await api.POST("/games", { body });
  assert.deepEqual(game?.moves, [1, 9]);
}

async function playsARatedGame() {
  const { data: player } = await api.POST("/players", { body: { name: "Cy" } });
  const headers = { Authorization: `Bearer ${player?.token}` };
  const body = { level: 1, rated: true, clock: "5+3" };
  const { data: game } = await api.POST("/games", { body, headers });
  assert(game);
  const params = { path: { id: game.id } };
  await api.POST("/games/{id}/moves", { params, headers, body: { cell: 5 } });
  const { data: ended } = await api.POST("/games/{id}/resign", { params, headers });
  const { data: me } = await api.GET("/players/me", { headers });
  assert(ended?.rating_change);
  assert.equal(me?.ratings.tictactoe.rating, 1500 + ended.rating_change.X);
}

/** The comparisons compile only if the types leave room for new values. */
async function readsALaterRelease() {
  /** @type {Client<paths>} */
  const later = createClient({
    baseUrl,
    async fetch(request) {
      const answer = await fetch(request);
      const text = (await answer.text()).replace(/"(playing|pattern|invalid_cell)",/g, '"new",');
      return new Response(text, answer);
    },
  });
  const { data: game } = await later.POST("/games", { body: { first: "computer" } });
  assert(game?.status === "new" && game.reply?.decided_by === "new");
  const params = { path: { id: game.id } };
  const { error } = await later.POST("/games/{id}/moves", { params, body: { cell: 0 } });
  assert(error?.code === "new");
}

await playsAGameStartedWithoutABody();
await playsAgainstAnUpload();
await playsARatedGame();
await readsALaterRelease();
