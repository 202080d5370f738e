import type { Locator, Page, ViewportSize } from "@playwright/test";
import { expect, test } from "../support/fixtures";
import { accept, invite, playAlternately } from "../support/friends";

/** Each page with its main action. */
const PAGES = {
  "/": "New game",
  "/puzzles": "Show solution",
  "/analysis": "Next move",
  "/editor": "Play from here",
  "/learn": "Show me",
  "/club": "New tournament",
  "/games": "Import games",
  "/progress": "Challenge Archer",
};

/** Phones, held upright and sideways. */
const SMALL_SCREENS = [
  { width: 390, height: 664 },
  { width: 320, height: 568 },
  { width: 844, height: 390 },
  { width: 844, height: 340 },
  { width: 568, height: 320 },
];

/** Resizes the window to each size in turn and runs `check`, in a step that names the size. */
async function atEachSize(
  page: Page,
  sizes: ViewportSize[],
  check: (size: ViewportSize) => Promise<void>,
): Promise<void> {
  for (const size of sizes) {
    await test.step(`at ${size.width}×${size.height}`, async () => {
      await page.setViewportSize(size);
      await check(size);
    });
  }
}

/** Expects the whole element to be on the screen, with nothing covering its middle. */
async function expectInSight(locator: Locator): Promise<void> {
  await expect(locator).toBeInViewport({ ratio: 0.99 });
  const isOnTop = (element: Element): boolean => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  expect(await locator.evaluate(isOnTop)).toBe(true);
}

/** The texts of controls and headings that spill out of their box, or out of the window sideways. */
function cutOffTexts(page: Page): Promise<string[]> {
  return page.locator(".site-header a, .button, .tool, .status, h1, h2").evaluateAll((all) =>
    all
      .filter((element) => {
        const { left, right, width } = element.getBoundingClientRect();
        const spills =
          element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 4;
        return width > 1 && (spills || left < 0 || right > innerWidth + 1);
      })
      .map((element) => element.textContent ?? ""),
  );
}

test.describe(() => {
  test.use({ expectedErrors: /status of 400/ });

  for (const [width, height] of [
    [390, 664],
    [844, 390],
    [1366, 650],
  ]) {
    test(`the New game dialog's error is in sight at ${width}×${height}`, async ({ page, game }) => {
      await page.setViewportSize({ width, height });
      await game.visit();
      await game.pressButtons("New game");
      await page.getByText("Advanced", { exact: true }).click();
      await page.getByLabel("Start from a FEN").fill("8 w");
      await game.pressButtons("Start game");
      await expectInSight(page.getByText("the board has 1 rank, not 8"));
    });
  }
});

test("the mating move stays in the list when the ending appears", async ({ page, game, server }) => {
  await game.open();
  const { id } = await game.serverSnapshot();
  const pawns = [..."abc"].flatMap((file) => ["23", "76", "34", "65"].map(([a, b]) => file + a + file + b));
  const pieces =
    "a1a2 a8a7 a2a3 a7a6 b1c3 b8c6 c1b2 c8b7 b2a1 b7a8 a3b3 a6b6 b3b2 b6b7 h2h3 h7h6 f2f3 e7e5 g2g4";
  const codes = [...pawns, ...pieces.split(" ")];
  for (const [ply, code] of codes.entries()) await server.call("play", { id, ply, code });
  await expect(game.moves).toHaveCount(codes.length);
  await game.play("d8h4");
  await expect(page.getByRole("link", { name: "Review game" })).toBeVisible();
  await expectInSight(game.button("Qh4#"));
});

// Loading a page costs much more than resizing it, so these tests load each page once.
for (const [path, action] of Object.entries(PAGES)) {
  test(`${path} fits every small screen, with its main action in sight`, async ({ page, game, server }) => {
    await page.setViewportSize(SMALL_SCREENS[0]);
    await page.goto(server.url + path);
    await atEachSize(page, SMALL_SCREENS, async ({ width }) => {
      await expectInSight(game.button(action));
      expect(await cutOffTexts(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  });
}

test("the board takes the shorter side of every small screen, with both clocks in sight", async ({
  page,
  game,
  board,
}) => {
  await page.setViewportSize(SMALL_SCREENS[0]);
  await game.open({ clock: { base: 600 } });
  await atEachSize(page, SMALL_SCREENS, async ({ width, height }) => {
    await expect(board.root).toBeInViewport({ ratio: 0.999 });
    expect((await board.root.boundingBox())!.width).toBe(Math.min(width, height));
    await expectInSight(game.player("white").getByRole("timer"));
    await expectInSight(game.player("black").getByRole("timer"));
    await expectInSight(game.button("Resign"));
  });
});

test("a short phone shows a whole draw offer, and then the finished game's moves and arrows", async ({
  page,
  game,
  newVisitor,
}) => {
  await page.setViewportSize({ width: 375, height: 553 });
  const friend = await newVisitor();
  await accept(friend, await invite(game, "Ann", "5+3"), "Bob");
  await playAlternately([game, friend], "e2e4 e7e5");
  await friend.pressButtons("Offer draw");
  await page.evaluate(() => scrollTo(0, 0));
  await expectInSight(page.locator(".prompt"));
  const top = async (locator: Locator) => (await locator.boundingBox())!.y;
  expect(await top(game.player("black"))).toBeLessThan(await top(game.board.root));
  expect(await top(game.player("white"))).toBeGreaterThan(await top(game.board.root));
  await game.pressButtons("Accept");
  await expect(game.status).toContainText("By agreement");
  await expectInSight(game.button("e5"));
  await expectInSight(game.button("Previous move"));
});

test("the moves stay in view beside the explorer and the review @both-sizes", async ({
  page,
  game,
  server,
}) => {
  const id = await server.import(`${"Nf3 Nf6 Ng1 Ng8 ".repeat(10)} e4 *`);
  await game.visit(`/analysis/${id}?ply=41`);
  for (const tab of ["Explorer", "Review", "Moves"]) {
    await page.getByRole("radio", { name: tab }).check();
    await expectInSight(page.locator(".tree .move[aria-current]"));
  }
});

test("text of twice the size is not cut off on a phone or a desktop", async ({ page, context, server }) => {
  const sizes = [
    { width: 390, height: 664 },
    { width: 1280, height: 800 },
  ];
  const browser = await context.newCDPSession(page);
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  for (const path of Object.keys(PAGES)) {
    await page.goto(server.url + path);
    await atEachSize(page, sizes, async () => {
      await expect(page.locator("html")).toHaveCSS("font-size", "32px");
      expect(await cutOffTexts(page), path).toEqual([]);
    });
  }
});

test("the analysis list opens at the move in the address, which then follows the move shown @journey @both-sizes", async ({
  page,
  game,
  board,
  server,
}) => {
  const id = await server.import(`${"Nf3 {[%clk 0:04:58]} Nf6 {[%clk 0:03:07]} Ng1 Ng8 ".repeat(30)} *`);
  await game.visit(`/analysis/${id}?ply=102`);
  const current = page.locator(".move[aria-current]");
  const list = page.getByRole("group", { name: "Moves" });
  await list.scrollIntoViewIfNeeded();
  await expect(current).toBeInViewport({ ratio: 1 });
  await expect(list).toContainText("51Nf34:58Nf63:0752Ng1Ng8");
  await expect(game.player("black")).toContainText("3:07");

  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/\?ply=103&side=white$/);
  await game.playInTurn("e7e5");
  await expect(page).toHaveURL(/\?ply=104&line=e7e5&/);
  const address = page.url();
  const fen = await board.root.getAttribute("data-fen");
  const other = await page.context().newPage();
  await other.goto(address);
  await expect(other.locator(".board")).toHaveAttribute("data-fen", fen!);
});

test("Hoplite can be added to the home screen", async ({ page, context, game }) => {
  await game.visit();
  const browser = await context.newCDPSession(page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  const manifest = JSON.parse(data!) as { display: string; icons: { src: string }[] };
  expect([errors, manifest.display]).toEqual([[], "standalone"]);
  for (const { src } of manifest.icons) {
    expect((await page.request.get(new URL(src, page.url()).href)).headers()["content-type"]).toBe(
      "image/png",
    );
  }
});
