import type { Page } from "@playwright/test";
import { centre } from "../support/board";
import { expect, test } from "../support/fixtures";

/** Records the transitions and animations that start on the page. */
async function recordMotion(page: Page): Promise<() => Promise<string[]>> {
  const seen = await page.evaluateHandle(() => {
    const names: string[] = [];
    addEventListener("transitionrun", (event) => names.push(event.propertyName));
    addEventListener("animationstart", (event) => names.push(event.animationName));
    return names;
  });
  return () => seen.jsonValue();
}

test("the material balance counts sacrifices, and a sacrificed pawn is nobody's capture", async ({
  page,
  game,
}) => {
  await game.open();
  await game.play("e2e4 d7d5 e4d5 a7b7r");
  const black = page.locator("[data-color=black]");
  const white = page.locator("[data-color=white]");
  await expect(black.locator(".lead")).toHaveText("+2");
  await expect(black.getByRole("img")).toHaveAccessibleName("Captured: nothing");
  await expect(white.getByRole("img")).toHaveAccessibleName("Captured: pawn");
  await game.pressButtons("Previous move");
  await expect(white.locator(".lead")).toHaveText("+1");
});

test("settings persist, and are in the first HTML @both-sizes", async ({ page, game, board, server }) => {
  await game.visit();
  const look = async () => ({
    page: await page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor),
    square: await board.square("a1").evaluate((square) => getComputedStyle(square).backgroundColor),
    width: (await board.root.boundingBox())!.width,
  });
  const before = await look();
  await game.pressButtons("Settings");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Aegean" }).check();
  await page.getByLabel("Board size").fill("75");
  const after = await look();
  expect(after.page).not.toBe(before.page);
  expect(after.square).not.toBe(before.square);
  expect(after.width).toBeCloseTo(before.width * 0.75, 0);

  await page.reload();
  expect(await look()).toEqual(after);
  expect(await (await page.request.get(server.url)).text()).toContain('data-theme="dark"');
});

test("the corner grip resizes the board", async ({ page, game, board }) => {
  await game.visit();
  const before = (await board.root.boundingBox())!.width;
  const { x, y } = await centre(page.locator(".resize"));
  await page.mouse.move(x + 3, y + 3);
  await page.mouse.down();
  await page.mouse.move(x - 50, y - 100);
  await page.mouse.up();
  expect((await board.root.boundingBox())!.width).toBeLessThan(before - 80);
});

test("moves can be played on a flipped board @both-sizes", async ({ page, game, board }) => {
  await game.open();
  const corner = await centre(board.square("a1"));
  await game.pressButtons("Flip board");
  await board.root.scrollIntoViewIfNeeded();
  expect((await centre(board.square("h8"))).x).toBe(corner.x);
  await expect(page.locator(".player b")).toHaveText(["White", "Black"]);
  await board.drag("g1", "f3");
  await game.expectMoves("Nf3");
  await board.expectResting("f3");
});

test("the board is large and whole in every window", async ({ page, game, board }) => {
  await game.visit();
  for (const [width, height] of [
    [360, 640],
    [740, 360],
    [768, 1024],
    [1024, 768],
    [1920, 1080],
    [3840, 2160],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(board.root).toBeInViewport({ ratio: 0.999 });
    expect((await board.root.boundingBox())!.width).toBeGreaterThan(0.68 * Math.min(width, height));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
});

test("a long history scrolls by itself and never shifts the board @both-sizes", async ({
  game,
  board,
  server,
}) => {
  await game.open();
  const before = await board.root.boundingBox();
  const { id } = await game.serverSnapshot();
  const codes = [..."abcdefgh"].flatMap((file) =>
    ["23", "76", "34", "65"].map(([a, b]) => file + a + file + b),
  );
  for (const [ply, code] of codes.entries()) await server.call("play", { id, ply, code });
  await expect(game.moves).toHaveCount(32);
  expect(await board.root.boundingBox()).toEqual(before);
  await game.button("Flip board").scrollIntoViewIfNeeded();
  await expect(game.moves.last()).toBeInViewport();
});

test("moves slide, and the sacrifice has its own animation", async ({ page, game }) => {
  await game.open();
  const motion = await recordMotion(page);
  await game.play("e2e4");
  await expect.poll(motion).toEqual(["transform"]);
  await game.play("a7b7r");
  await expect.poll(motion).toEqual(expect.arrayContaining(["rise", "flare"]));
});

test("nothing moves when reduced motion is asked for", async ({ page, game, board }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open();
  const motion = await recordMotion(page);
  await game.play("e2e4 a7b7r");
  await game.expectMoves("e4 axb7=R");
  await board.expectResting("b7");
  expect(await motion()).toEqual([]);
});

test("moves make a sound until it is muted @both-sizes", async ({ page, game }) => {
  await game.open();
  const tones = await page.evaluateHandle(() => {
    const started = { count: 0 };
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => void started.count++;
    return started;
  });
  await game.play("e2e4");
  await game.expectMoves("e4");
  const heard = await tones.jsonValue();
  expect(heard.count).toBeGreaterThan(0);

  await game.pressButtons("Settings");
  await page.getByLabel("Sound").uncheck();
  await page.keyboard.press("Escape");
  await game.play("e7e5");
  await game.expectMoves("e4 e5");
  expect(await tones.jsonValue()).toEqual(heard);
});

test("the second set of pieces is drawn once it is chosen", async ({ page, game, board }) => {
  await game.visit();
  await game.pressButtons("Settings");
  const loaded = page.waitForResponse("**/pieces/modern/black-king.svg");
  await page.getByRole("radio", { name: "Modern" }).check();
  expect((await loaded).ok()).toBe(true);
  await page.reload();
  await expect(board.token("e1").locator(".piece")).toHaveCSS("background-image", /modern\/white-king/);
});
