// Every test gets a server of its own, and fails if the browser logs an error that the test does not expect.

import { type BrowserContext, test as base, expect } from "@playwright/test";
import type { Board } from "./board";
import { GamePage } from "./game";
import { Server } from "./server";

interface Fixtures {
  /** The least time that the engine takes over a move, in milliseconds. */
  pace: number;
  /** Matches the console errors that the test provokes on purpose, such as reports of refused requests. */
  expectedErrors: RegExp | undefined;
  /** Extra command-line flags for the server. */
  flags: string[];
  /** Whether a newcomer's first game is coached. Most tests want it rated, as for someone who has declined the coach. */
  coachesNewcomers: boolean;
  server: Server;
  /** Opens a page for another person, who has separate cookies. */
  newVisitor: () => Promise<GamePage>;
  game: GamePage;
  board: Board;
  /** Fails the test on an uncaught exception or an unexpected console error. */
  cleanConsole: void;
}

/** Firefox logs these harmless errors when a page is left while its socket is still connecting. */
const ABANDONED_SOCKET =
  /^Firefox can’t establish a connection to the server at ws:|interrupted while the page was loading/;

export const test = base.extend<Fixtures>({
  pace: [0, { option: true }],
  flags: [[], { option: true }],
  expectedErrors: [undefined, { option: true }],

  coachesNewcomers: [false, { option: true }],

  server: async ({ pace, flags, context, coachesNewcomers }, use) => {
    const server = new Server(["--pace", `${pace}`, ...flags]);
    await server.start();
    if (!coachesNewcomers) await declineCoach(context, server);
    await use(server);
    await Promise.all(context.pages().map((page) => page.close()));
    await server.dispose();
  },
  game: ({ page, server, hasTouch }, use) => use(new GamePage(page, server, hasTouch)),
  board: ({ game }, use) => use(game.board),

  newVisitor: async ({ browser, server, hasTouch, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async () => {
      const context = await browser.newContext();
      contexts.push(context);
      await declineCoach(context, server);
      collectErrors(context, errors, expectedErrors);
      return new GamePage(await context.newPage(), server, hasTouch);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },

  cleanConsole: [
    async ({ context, expectedErrors }, use) => {
      const errors: string[] = [];
      collectErrors(context, errors, expectedErrors);
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

async function declineCoach(context: BrowserContext, server: Server): Promise<void> {
  await context.addCookies([{ name: "hoplite-settings", value: "coach:false", url: server.url }]);
}

function collectErrors(context: BrowserContext, errors: string[], expected: RegExp | undefined): void {
  const note = (text: string): void => {
    if (!ABANDONED_SOCKET.test(text)) errors.push(text);
  };
  context.on("weberror", (error) => note(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) note(message.text());
  });
}

export { expect };
