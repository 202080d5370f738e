import { expect, test } from "../support/fixtures";
import { GamePage, START_FEN } from "../support/game";
import { controlPushes } from "../support/socket";

test("a request for confirmation disappears when a move is played or the game ends", async ({ game }) => {
  const pushes = await controlPushes(game.page);
  await game.open({ clock: { base: 3 } });
  await game.pressButtons("Resign");
  await expect(game.button("Yes, resign")).toBeVisible();
  await game.play("e2e4");
  await expect(game.button("Yes, resign")).toBeHidden();
  pushes.hold();
  await game.play("e7e5");
  await game.expectMoves("e4 e5");
  await game.pressButtons("Restart");
  await expect(game.button("Yes, restart")).toBeVisible();
  pushes.release();
  await expect(game.status).toContainText("ran out of time");
  await expect(game.button("Yes, restart")).toBeHidden();
});

test("a double click acts once @both-sizes", async ({ page, game, board }) => {
  await game.open();
  await game.play("e2e4 e7e5");
  await game.expectMoves("e4 e5");
  await board.doubleClick(game.button("Undo"));
  await game.expectMoves("e4");
  await board.doubleClick(game.button("Previous move"));
  await board.expectPosition(START_FEN);
  await board.press(page.getByRole("link", { name: "Games", exact: true }));
  await game.pressButtons("Delete");
  await board.doubleClick(game.button("Yes, delete"));
  await expect(page.getByText("No games yet")).toBeVisible();
});

test("a deleted game disappears from a tab that has it open", async ({ page, game, server }) => {
  await game.open({ clock: { base: 600 } });
  await game.play("e2e4 e7e5");
  await game.expectMoves("e4 e5");
  await server.call("delete", { id: (await game.serverSnapshot()).id });
  await expect(page.getByRole("main")).toContainText("This game has been deleted.");
  await expect(page.getByRole("timer")).toHaveCount(0);
});

test("a setting changed in one tab keeps those changed in another", async ({
  page,
  context,
  game,
  server,
  hasTouch,
}) => {
  const other = new GamePage(await context.newPage(), server, hasTouch);
  for (const tab of [game, other]) await tab.visit();
  for (const [tab, choice] of [
    [game, "Dark"],
    [other, "Olive"],
  ] as const) {
    await tab.pressButtons("Settings");
    await tab.page.getByRole("radio", { name: choice }).check();
  }
  await page.reload();
  await expect(page.locator(".site")).toHaveAttribute("data-theme", "dark");
  await expect(page.locator(".site")).toHaveAttribute("data-board", "olive");
});

test("after Back, the logo leads to the front page's address", async ({ page, game, board, server }) => {
  await game.visit();
  await game.play("e2e4");
  await expect(game.moves).toHaveCount(2);
  for (let round = 0; round < 3; round++) {
    await page.getByRole("link", { name: "Hoplite" }).click();
    await board.expectPosition(START_FEN);
    await expect(page).toHaveURL(`${server.url}/`);
    await page.goBack();
    await expect(game.moves).toHaveCount(2);
    await page.goForward();
    await board.expectPosition(START_FEN);
    await page.goBack();
    await expect(game.moves).toHaveCount(2);
  }
});

test.describe(() => {
  test.use({ expectedErrors: /status of 400/ });

  test("a FEN with the wrong side to move is shown in the editor, where it can be corrected", async ({
    page,
    game,
    board,
  }) => {
    await game.visit("/editor");
    const field = page.getByRole("textbox", { name: "FEN" });
    await field.fill("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1");
    await board.expectPosition("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1");
    await expect(game.button("Play from here")).toBeDisabled();
    await page.getByRole("radio", { name: "Black" }).check();
    await expect(game.status).toHaveText("The position is valid.");
    await expect(field).toHaveValue("4k3/8/8/8/8/8/4R3/4K3 b - - 0 1");
    await game.pressButtons("Reset");
    await board.expectPosition(START_FEN);
  });

  test("the editor keeps an unfinished position through a reload, and cannot play on from checkmate", async ({
    page,
    game,
    board,
  }) => {
    const unfinished = "8/8/8/8/8/8/8/R3K3 w - - 0 1";
    await game.visit("/editor");
    const field = page.getByRole("textbox", { name: "FEN" });
    await field.fill(unfinished);
    await expect(page).toHaveURL(/R3K3/);
    await page.reload();
    await game.waitUntilHydrated();
    await board.expectPosition(unfinished);
    await field.fill("7k/6Q1/6K1/8/8/8/8/8 b - - 0 1");
    await expect(game.status).toHaveText("The position is valid, and is checkmate.");
    await expect(game.button("Play from here")).toBeDisabled();
  });
});

test("sound resumes after the browser has suspended it", async ({ page, game }) => {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        Object.assign(window, { audio: this });
      }
    };
  });
  const audio = (act: "state" | "suspend") =>
    page.evaluate(async (act) => {
      const { audio } = window as unknown as { audio?: AudioContext };
      if (act === "suspend") await audio?.suspend();
      return audio?.state;
    }, act);
  await game.open();
  await game.play("e2e4");
  await expect.poll(() => audio("state")).toBe("running");
  expect(await audio("suspend")).toBe("suspended");
  await game.play("e7e5");
  await expect.poll(() => audio("state")).toBe("running");
});

test("a very long game opens, and only the moves near the current one are drawn", async ({
  page,
  game,
  server,
}) => {
  const body = `${"Nf3 Nf6 Ng1 Ng8 ".repeat(1_000)} e4 *`;
  await fetch(`${server.url}/api/import`, { method: "POST", body });
  const listed = () => server.call<{ games: { id: string }[] }>("games", {});
  await expect.poll(async () => (await listed()).games).toHaveLength(1);
  for (const path of ["game", "analysis"]) {
    await game.visit(`/${path}/${(await listed()).games[0].id}`);
    await expect(page.locator(".move")).toHaveCount(1_500);
    await expect(page.locator(".omitted")).toHaveText("Later moves");
    await page.keyboard.press("End");
    await expect(page.locator(".move[aria-current]")).toContainText("e4");
    await expect(page.locator(".omitted")).toHaveText("Earlier moves");
  }
});
