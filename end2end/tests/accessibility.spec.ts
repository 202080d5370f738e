import type { Page } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";

async function pressKeys(page: Page, names: string): Promise<void> {
  for (const name of names.split(" "))
    await page.keyboard.press(name.replace(/^(Up|Down|Left|Right)$/, "Arrow$1"));
}

test("a whole game with a sacrifice is played with the arrow keys", async ({ page, game, board }) => {
  await game.open();
  await game.button("Settings").focus();
  await pressKeys(page, "Tab");
  await expect(board.square("e2")).toBeFocused();
  await pressKeys(page, "Right Enter Right Enter");
  await expect(game.button("Rook")).toBeFocused();
  await pressKeys(page, "Right Enter");
  await expect(board.square("g2")).toBeFocused();
  await game.expectMoves("fxg2=B");

  await pressKeys(page, "Up Up Up Up Up Left Space Down Space");
  await game.expectMoves("fxg2=B f6");
  // e2, d2 opens the picker, and the arrow keys leave it for d2's own moves.
  await pressKeys(page, "Down Down Down Down Left Left Enter Right Enter");
  await expect(game.button("Rook")).toBeFocused();
  await pressKeys(page, "Up Up Enter");
  await game.expectMoves("fxg2=B f6 e4");
  await pressKeys(page, "Up Up Up Right Right Enter Down Down Enter");
  await game.expectMoves("fxg2=B f6 e4 g5");
  await pressKeys(page, "Down Down Down Down Left Left Left Enter End Up Up Up Up Enter");
  await game.expectMoves("fxg2=B f6 e4 g5 Qh5#");
});

test("a whole game is played by typing, in codes and in notation", async ({ page, game }) => {
  await game.open();
  await pressKeys(page, "m");
  const moves = { "exd2=R": "exd2=R", f7f6: "f6", ng1h3: "Nh3", g5: "g5", Qh5: "Qh5#" };
  const played: string[] = [];
  for (const [typed, notation] of Object.entries(moves)) {
    // Hint is enabled once the last move is confirmed, and a move typed before that is refused.
    await expect(game.button("Hint")).toBeEnabled();
    await page.keyboard.type(`${typed}\n`);
    played.push(notation);
    await game.expectMoves(played.join(" "));
  }
  await expect(game.status).toContainText("Checkmate");
});

test.describe("a typed move that cannot be played", () => {
  test.use({ expectedErrors: /status of 400/ });

  test("is explained, and kept for correction", async ({ game }) => {
    await game.open();
    await game.typeMove("exd2=Q");
    await expect(game.notices).toContainText("a sacrifice must name a rook or a bishop");
    await expect(game.moveField).toHaveValue("exd2=Q");
    await game.typeMove("<img src=x>");
    await expect(game.notices).toContainText("'<img src=x>' is not a move");
  });
});

test("a screen reader hears the squares and every move", async ({ page, game, board }) => {
  await game.open({ fen: "7k/R7/8/8/8/8/2PP4/5K2 w", black: { level: 0 } });
  await expect(board.square("c2")).toHaveAccessibleName("c2, white pawn, can sacrifice");
  await board.square("c2").dispatchEvent("click");
  await expect(board.square("d2")).toHaveAccessibleName(/sacrifice here/);
  await expect(board.square("c4")).toHaveAccessibleName("c4, empty, move here");
  await board.square("d2").dispatchEvent("click");
  await game.button("Rook").dispatchEvent("click");
  await expect(page.getByRole("log").getByRole("paragraph")).toHaveText([
    "White sacrifices: pawn c2 takes its own pawn on d2 and becomes a rook.",
    "Black king h8 to g8.",
  ]);
});

test("a move is announced even while an earlier position is shown", async ({ page, game, server }) => {
  await game.open();
  await game.play("e2e4");
  await game.expectMoves("e4");
  await game.pressButtons("Previous move");
  await server.call("play", { id: (await game.serverSnapshot()).id, ply: 1, code: "e7e5" });
  await expect(page.getByRole("log")).toContainText("Black pawn e7 to e5.");
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`axe finds no accessibility violation in the ${colorScheme} theme`, () => {
    test.use({ colorScheme, expectedErrors: /status of 40[04]/ });

    test("in a game @both-sizes", async ({ page, game, board }) => {
      await game.visit();
      await expectNoViolations(page);
      await game.open();
      await game.play("e2e4 d7d5 e4d5 a7b7r");
      await game.pressButtons("Evaluation");
      await game.typeMove("nonsense");
      await board.pressSquares("a2", "b2");
      await expect(game.notices).not.toBeEmpty();
      await expectNoViolations(page);
      await game.pressButtons("Resign");
      await expectNoViolations(page);
      await game.pressButtons("Yes, resign", "Settings");
      await expectNoViolations(page);
      await pressKeys(page, "Escape");
      await game.pressButtons("New game");
      await page.getByRole("radio", { name: "The engine", exact: true }).check();
      await page.getByText("Advanced", { exact: true }).click();
      await page.getByLabel("Exact depth and time").check();
      await expectNoViolations(page);
    });

    for (const path of ["/learn", "/learn/sacrifice", "/learn/guide"]) {
      test(`on ${path}`, async ({ page, game }) => {
        await game.visit(path);
        await expectNoViolations(page);
      });
    }

    test("on a missing page or game @both-sizes", async ({ page, server }) => {
      for (const path of ["/nowhere", "/game/none"]) {
        expect((await page.goto(server.url + path))!.status()).toBe(404);
        await expect(page.getByRole("heading", { name: "Not found" })).toBeVisible();
        await expectNoViolations(page);
      }
    });
  });
}
