import { expectNoViolations } from "../support/axe";
import { expect, test } from "../support/fixtures";
import { accept, playAlternately, invite } from "../support/friends";
import { controlConnection } from "../support/socket";

const MARKUP = `<img src=x onerror=alert(1)>"'&amp;`;

test.describe("on a shared server", () => {
  test.use({ flags: ["--share"], expectedErrors: /WebSocket|ERR_CONNECTION/ });

  test("a timed game with a watcher goes through a sacrifice, a reconnect and a restart", async ({
    game: white,
    newVisitor,
    server,
  }) => {
    test.slow();
    const black = await newVisitor();
    const watcher = await newVisitor();
    const everyone = [white, black, watcher];
    const blackConnection = await controlConnection(black.page);
    const path = await invite(white, MARKUP, "10+0");
    await accept(black, path, "Bo");
    await watcher.visit(path);
    await expect(watcher.player("white")).toContainText(MARKUP);
    await expect(watcher.button("Resign")).toBeHidden();
    await expect(white.button("Hint")).toBeHidden();
    await expect(white.button("Evaluation")).toBeDisabled();

    await playAlternately(everyone, "f2g2b e7e5");
    await expect(watcher.player("white").getByRole("timer")).toHaveText(/^9:/);
    await expect(watcher.player("black").getByRole("timer")).toHaveText("10:00");
    await watcher.board.pressSquares("a2");
    await watcher.board.expectMarked("selected", []);

    await blackConnection.cut();
    await expect(white.player("black")).toContainText("Disconnected");
    await expect(black.notices).toContainText("Reconnecting");
    await white.play("a2a3");
    await white.expectMoves("fxg2=B e5 a3");
    blackConnection.restore();
    await black.expectMoves("fxg2=B e5 a3");
    await expect(white.player("black")).not.toContainText("Disconnected");
    await black.play("a7a6");
    await white.expectMoves("fxg2=B e5 a3 a6");

    await server.kill();
    for (const one of everyone) await expect(one.notices).toContainText("Reconnecting");
    await server.start();
    for (const one of everyone) await expect(one.notices).toHaveText("");
    await white.page.reload();
    await white.waitUntilHydrated();
    await playAlternately(everyone, "h2h3 d8h4");
    for (const one of everyone) {
      await one.expectMoves("fxg2=B e5 a3 a6 h3 Qh4#");
      await expect(one.status).toContainText("Black wins");
    }

    await white.pressButtons("Rematch");
    await black.pressButtons("Accept");
    await expect(white.player("black")).toContainText(MARKUP);
    await expect(black.player("white")).toContainText("Bo");
    await playAlternately([black, white], "e2e4 e7e5");
    await expect(watcher.page.getByRole("link", { name: "Go to it" })).toBeVisible();
  });

  test("the owner's games are hidden until the owner's link is opened", async ({
    page,
    server,
    newVisitor,
  }) => {
    const guest = await newVisitor();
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

test("a takeback and a draw each need the other's consent @both-sizes", async ({
  game: white,
  newVisitor,
}) => {
  const black = await newVisitor();
  await accept(black, await invite(white, "", "none"), "");
  await playAlternately([white, black], "e2e4 e7e5");
  await white.pressButtons("Takeback");
  await expect(black.page.getByText("White asks for a takeback")).toBeVisible();
  await expectNoViolations(black.page);
  await black.pressButtons("Decline");
  await expect(white.button("Withdraw")).toBeHidden();
  await expect(black.button("Decline")).toBeHidden();
  await black.pressButtons("Takeback");
  await white.pressButtons("Accept");
  await black.expectMoves("e4");
  await black.pressButtons("Offer draw");
  await white.pressButtons("Accept");
  await expect(black.status).toContainText("By agreement");
  await expect(black.button("Evaluation")).toBeEnabled();
});

test.describe("with a grace period of one second", () => {
  test.use({ flags: ["--grace", "1"] });

  test("a timed game can be claimed from a player who leaves", async ({ game: white, newVisitor }) => {
    const black = await newVisitor();
    await accept(black, await invite(white, "Al", "10+0"), "Bo");
    await playAlternately([white, black], "e2e4 e7e5");
    await black.page.close();
    await white.pressButtons("Claim the win");
    await expect(white.status).toContainText("Black left the game");
  });
});

test.describe("behind a public address", () => {
  test.use({ flags: ["--public-url", "https://chess.example.org"], permissions: ["clipboard-read"] });

  test("the invitation link uses that address, has a QR code, and can be copied @both-sizes", async ({
    page,
    game,
  }) => {
    const path = await invite(game, "Al", "none");
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    await game.pressButtons("Copy");
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe(`https://chess.example.org${path}`);
    await expectNoViolations(page);
  });
});

test("a private server says that its invitation link works only on this computer", async ({ page, game }) => {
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

test("a takeback leaves a draw offer standing, and a refusal is announced @both-sizes", async ({
  game: white,
  newVisitor,
}) => {
  const black = await newVisitor();
  await accept(black, await invite(white, "", "none"), "");
  await playAlternately([white, black], "e2e4 e7e5");
  await white.pressButtons("Offer draw");
  // The offer's prompt moves the buttons.
  await expect(white.button("Withdraw")).toBeVisible();
  await white.pressButtons("Takeback");
  const prompts = black.page.locator(".prompt");
  await expect(prompts).toHaveText([/offers a draw/, /asks for a takeback/]);
  await black.board.doubleClick(prompts.first().getByRole("button", { name: "Decline" }));
  await expect(white.page.locator(".prompt")).toHaveText([
    /You ask for a takeback/,
    "Black declined the draw",
  ]);
  await expect(black.notices).toBeEmpty();
});

test("a rematch that is accepted is announced on any page @both-sizes", async ({
  game: white,
  newVisitor,
}) => {
  const black = await newVisitor();
  await accept(black, await invite(white, "Al", "none"), "Bo");
  await white.pressButtons("Resign", "Yes, resign", "Rematch");
  await expect(white.button("Withdraw")).toBeVisible();
  await white.visit("/puzzles");
  await black.pressButtons("Accept");
  await expect(white.page.getByText("Your game with Bo has begun.")).toBeVisible();
  await expectNoViolations(white.page);
  await white.board.press(white.page.getByRole("link", { name: "Go to it" }));
  await expect(white.player("black")).toContainText("Al");
  await expect(white.page.getByText("Your game with Bo has begun.")).toBeHidden();
});

test("a game is aborted when the friend leaves before moving @both-sizes", async ({
  game: white,
  newVisitor,
}) => {
  const black = await newVisitor();
  await accept(black, await invite(white, "Al", "10+0"), "Bo");
  await playAlternately([white, black], "e2e4");
  await black.page.close();
  await white.pressButtons("Abort the game");
  await expect(white.status).toContainText("Game aborted");
});

test("the link for watching offers no seat", async ({ page, game, newVisitor }) => {
  const path = await invite(game, "Al", "none");
  await game.pressButtons("Share and export");
  await expect(page.getByLabel("A link for watching")).toHaveValue(/\/game\//);
  const watcher = await newVisitor();
  const black = await newVisitor();
  await watcher.visit(new URL(await page.getByLabel("A link for watching").inputValue()).pathname);
  await expect(watcher.status).toContainText("Watching");
  await expect(watcher.button("Accept and play")).toBeHidden();
  await game.pressButtons("Close");
  await accept(black, path, "Bo");
  await playAlternately([game, black, watcher], "e2e4");
});

test("what is typed before the page has hydrated stays, and reloads nothing", async ({
  game,
  newVisitor,
}) => {
  const path = await invite(game, "Al", "none");
  const black = await newVisitor();
  const typeEarly = async (field: string, text: string): Promise<void> => {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await black.page.route("**/*.wasm", (route) => released.then(() => route.continue()));
    await black.page.goto(new URL(path, game.page.url()).href, { waitUntil: "commit" });
    const input = black.page.getByRole("textbox", { name: field });
    await input.fill(text);
    await input.press("Enter");
    release();
    await black.waitUntilHydrated();
    await expect(input).toHaveValue(text);
    await input.press("Enter");
  };
  await typeEarly("Your name", "Bo");
  await expect(game.player("black")).toContainText("Bo");
  await playAlternately([game, black], "e2e4");
  await typeEarly("Type a move", "e5");
  await game.expectMoves("e4 e5");
});
