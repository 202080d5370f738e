import type { WebSocketRoute } from "@playwright/test";
import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import type { Game } from "../support/game";

const MARKUP = `<img src=x onerror=alert(1)>"'&amp;`;

/** Creates a game as White through the dialog, and returns the path of its link. */
async function invite(host: Game, name: string, clock: string): Promise<string> {
  await host.visit();
  await host.use("New game");
  await host.page.getByRole("radio", { name: "A friend, by link" }).check();
  await host.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await host.page.getByRole("combobox", { name: "Clock" }).selectOption(clock);
  await host.use("Start game");
  const link = host.page.getByLabel("Send this link to your friend");
  await expect(link).toHaveValue(/\/game\/\w{16}$/);
  return new URL(await link.inputValue()).pathname;
}

async function accept(guest: Game, path: string, name: string): Promise<void> {
  await guest.visit(path);
  await guest.page.getByRole("textbox", { name: "Your name" }).fill(name);
  await guest.use("Accept and play");
  await expect(guest.button("Offer draw")).toBeVisible();
}

/** Plays moves in turn from White, each once everybody has seen the one before. */
async function exchange(players: Game[], codes: string): Promise<void> {
  for (const [index, code] of codes.split(" ").entries()) {
    const seen = await players[0].moves.count();
    await expect(players[index % 2].status).toContainText(index % 2 ? "Black to move" : "White to move");
    await players[index % 2].play(code);
    for (const player of players) await expect(player.moves).toHaveCount(seen + 1);
  }
}

/** Lets a test cut a browser's socket, and keep it from reconnecting until it is plugged in again. */
async function cable(game: Game): Promise<{ pull: () => Promise<void>; plug: () => void }> {
  let isPlugged = true;
  const ends: WebSocketRoute[] = [];
  await game.page.routeWebSocket("**/api/live", async (socket) => {
    if (isPlugged) ends.push(socket, socket.connectToServer());
    else await socket.close();
  });
  return {
    pull: async () => {
      isPlugged = false;
      await Promise.all(ends.splice(0).map((end) => end.close()));
    },
    plug: () => void (isPlugged = true),
  };
}

test.describe("on a shared server", () => {
  test.use({ flags: ["--share"], expectedErrors: /WebSocket|ERR_CONNECTION/ });

  test("a timed game with a watcher goes through a sacrifice, a reconnect and a restart", async ({
    game: white,
    visitor,
    server,
  }) => {
    test.slow();
    const [black, watcher] = [await visitor(), await visitor()];
    const everyone = [white, black, watcher];
    const blackCable = await cable(black);
    const path = await invite(white, MARKUP, "10+0");
    await accept(black, path, "Bo");
    await watcher.visit(path);
    await expect(watcher.player("white")).toContainText(MARKUP);
    await expect(watcher.button("Resign")).toBeHidden();
    await expect(white.button("Hint")).toBeHidden();
    await expect(white.button("Evaluation")).toBeDisabled();

    await exchange(everyone, "f2g2b e7e5");
    await expect(watcher.player("white").getByRole("timer")).toHaveText(/^9:/);
    await expect(watcher.player("black").getByRole("timer")).toHaveText("10:00");
    await watcher.board.touch("a2");
    await watcher.board.expectMarked("selected", []);

    await blackCable.pull();
    await expect(white.player("black")).toContainText("Disconnected");
    await expect(black.alert).toContainText("Reconnecting");
    await white.play("a2a3");
    await white.expectMoves("fxg2=B e5 a3");
    blackCable.plug();
    await black.expectMoves("fxg2=B e5 a3");
    await expect(white.player("black")).not.toContainText("Disconnected");
    await black.play("a7a6");
    await white.expectMoves("fxg2=B e5 a3 a6");

    await server.kill();
    for (const one of everyone) await expect(one.alert).toContainText("Reconnecting");
    await server.start();
    for (const one of everyone) await expect(one.alert).toHaveText("");
    await white.page.reload();
    await white.ready();
    await exchange(everyone, "h2h3 d8h4");
    for (const one of everyone) {
      await one.expectMoves("fxg2=B e5 a3 a6 h3 Qh4#");
      await expect(one.status).toContainText("Black wins");
    }

    await white.use("Rematch");
    await black.use("Accept");
    await expect(white.player("black")).toContainText(MARKUP);
    await expect(black.player("white")).toContainText("Bo");
    await exchange([black, white], "e2e4 e7e5");
    await expect(watcher.page.getByRole("link", { name: "Go to it" })).toBeVisible();
  });

  test("the owner's games are hidden until the owner's link is opened", async ({ page, server, visitor }) => {
    const guest = await visitor();
    await page.goto(server.url + server.ownerPath);
    await expect(page).toHaveURL(/\/games$/);
    await page.request.post(`${server.url}/api/new_game`, {
      data: { variant: "chess", white: "human", black: "human" },
    });
    await page.reload();
    await expect(page.getByRole("status").first()).toHaveText("1 game");
    await guest.page.goto(`${server.url}/games`);
    await expect(guest.page.getByRole("main")).toContainText(/No games yet.*You are a guest/s);
  });
});

test("a takeback and a draw each need the other's consent", async ({ game: white, visitor }) => {
  const black = await visitor();
  await accept(black, await invite(white, "", "none"), "");
  await exchange([white, black], "e2e4 e7e5");
  await white.use("Takeback");
  await expect(black.page.getByText("White asks for a takeback")).toBeVisible();
  await expectNoViolations(black.page);
  await black.use("Decline");
  await expect(white.button("Withdraw")).toBeHidden();
  await black.use("Takeback");
  await white.use("Accept");
  await black.expectMoves("e4");
  await black.use("Offer draw");
  await white.use("Accept");
  await expect(black.status).toContainText("By agreement");
  await expect(black.button("Evaluation")).toBeEnabled();
});

test.describe("with no patience for absence", () => {
  test.use({ flags: ["--grace", "1"] });

  test("a timed game can be claimed from a player who leaves", async ({ game: white, visitor }) => {
    const black = await visitor();
    await accept(black, await invite(white, "Al", "10+0"), "Bo");
    await exchange([white, black], "e2e4 e7e5");
    await black.page.close();
    await white.use("Claim the win");
    await expect(white.status).toContainText("Black left the game");
  });
});

test.describe("behind a public address", () => {
  test.use({ flags: ["--public-url", "https://chess.example.org"], permissions: ["clipboard-read"] });

  test("the link uses it, has a QR code, and can be copied", async ({ page, game }) => {
    const path = await invite(game, "Al", "none");
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    await game.use("Copy");
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe(`https://chess.example.org${path}`);
    await expectNoViolations(page);
  });
});

test("a private server says that its link goes no further", async ({ page, game }) => {
  await invite(game, "Al", "none");
  await expect(page.getByText("This link works only on this computer")).toBeVisible();
  await expect(page.getByRole("img", { name: "QR code" })).toBeHidden();
});

test("running out of time against a bare king is a draw, and the page says why", async ({ game }) => {
  await game.open({ fen: "4k3/8/8/8/8/8/8/R3K3 w", black: { level: 0 }, clock: { base: 1 } });
  await game.play("a1a2");
  await expect(game.status).toContainText(/White ran out of time.*Draw: Black cannot mate/);
  await expect(game.player("white").getByRole("timer")).toHaveText("0:00.0");
});
