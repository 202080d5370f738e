import { type Page, expect, test } from "@playwright/test";
import { Server } from "../support/server";

const RUNS = 5;
const REPLIES = 3;

/** Writes about `size` moves for White that go on from a position: one move of White's against several replies. */
async function lines(server: Server, fen: string | undefined, size: number): Promise<string> {
  const position = await server.call("inspect", { variant: "chess", fen });
  const choices = position.legal.slice(0, position.turn === "white" ? 1 : REPLIES);
  const branches: string[] = [];
  for (const move of size < choices.length ? [] : choices) {
    const after = await server.call("inspect", { variant: "chess", fen, moves: [move.code] });
    branches.push(`${move.notation} ${await lines(server, after.fen, size / choices.length - 1)}`);
  }
  if (branches.length === 0) return "";
  const [main, ...others] = branches;
  const [first, ...rest] = main.split(" ");
  return [first, ...others.map((line) => `(${line})`), ...rest].join(" ");
}

async function medianMilliseconds(action: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) {
    const began = performance.now();
    await action();
    times.push(performance.now() - began);
  }
  return Math.round(times.sort((a, b) => a - b)[(RUNS - 1) / 2]);
}

/** Waits for an element. Playwright's own waits poll too slowly to time anything. */
async function appears(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
}

for (const size of [2_000, 20_000]) {
  test(`a repertoire of about ${size} moves in one chapter`, async ({ page, context }) => {
    const server = new Server([]);
    await server.start();
    await context.addCookies([{ name: "hoplite-settings", value: "engine:false", url: server.url }]);
    const pgn = `${await lines(server, undefined, size)} *`;
    const { id } = await server.call("import_study", { pgn });
    const visit = async (path: string): Promise<void> => {
      await page.goto(`${server.url}/study/${id}${path}`, { waitUntil: "commit" });
      await appears(page, ".board[data-ready]");
    };

    const open = await medianMilliseconds(() => visit("?ply=1"));
    let isMarked = false;
    const toggleGlyph = async (): Promise<void> => {
      isMarked = !isMarked;
      await page.locator('.annotation-tools [data-glyph="1"]').dispatchEvent("click");
      await appears(page, `.move[aria-current]${isMarked ? "[data-glyph]" : ":not([data-glyph])"}`);
    };
    const edit = await medianMilliseconds(toggleGlyph);
    await expect(page.getByRole("button", { name: "Saved" })).toBeVisible();
    const drill = await medianMilliseconds(() => visit("/practice"));
    console.table({ moves: pgn.match(/[a-h][1-8]/g)!.length, open, edit, drill });
    await server.dispose();
  });
}
