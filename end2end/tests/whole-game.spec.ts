import { expect, test } from "../support/fixtures";
import type { Game, Pushes } from "../support/game";
import type { Move, Server } from "../support/server";

/** Plays the engine's hints on the board, comparing the page with the server after every move. */
async function playToTheEnd(
  game: Game,
  server: Server,
  color: string,
  opening: string,
  pushes: Pushes,
): Promise<void> {
  for (let ply = -1; ;) {
    await expect
      .poll(async () => {
        const now = await game.stored();
        return now.ply > ply && (now.turn === color || now.outcome !== "ongoing");
      })
      .toBe(true);
    const now = await game.stored();
    await game.board.expectPosition(now.fen);
    if (now.outcome !== "ongoing") return;

    const moves = now.history.map((move) => move.code);
    const code = ply < 0 ? opening : (await server.call<Move>("hint", { variant: now.variant, moves })).code;
    pushes.hold();
    await game.play(code);
    ply = now.ply;
    const { fen } = await server.call("inspect", { variant: now.variant, moves: [...moves, code] });
    await game.board.expectPosition(fen);
    pushes.release();
  }
}

for (const [color, opening] of [
  ["White", "a2b2r"],
  ["Black", "a7b7r"],
]) {
  test(
    `a whole game as ${color}, with a sacrifice by each side`,
    { tag: "@journey" },
    async ({ page, game, server }) => {
      test.setTimeout(300_000);
      const pushes = await game.gatePushes();
      await game.visit();
      await game.use("New game");
      await page.getByRole("radio", { name: color }).check();
      await page.getByLabel("Difficulty").selectOption({ label: "Level 1: Greedy" });
      await game.use("Start game");
      await expect(page.locator(".player").first()).toContainText("Greedy");

      await playToTheEnd(game, server, color.toLowerCase(), opening, pushes);
      await expect(game.status).toHaveText(`You wonCheckmate · ${color} wins`);
      await expect(page.locator(".move.sacrifice.by-white")).not.toHaveCount(0);
      await expect(page.locator(".move.sacrifice.by-black")).not.toHaveCount(0);
    },
  );
}
