import { type BrowserContext, test as base, expect } from "@playwright/test";
import type { Board } from "./board";
import { Game } from "./game";
import { Server } from "./server";

interface Fixtures {
  /** The least time that the engine takes over a move, in milliseconds. */
  pace: number;
  /** The browser's own reports of failed requests, which a test of failures expects. */
  expectedErrors: RegExp | undefined;
  /** More options for the server. */
  flags: string[];
  server: Server;
  /** Opens another browser, with its own cookies. */
  visitor: () => Promise<Game>;
  game: Game;
  board: Board;
  cleanConsole: void;
}

/** Firefox reports a socket that is still connecting when its page is left. */
const LEFT_SOCKET =
  /^Firefox can’t establish a connection to the server at ws:|interrupted while the page was loading/;

export const test = base.extend<Fixtures>({
  pace: [0, { option: true }],
  flags: [[], { option: true }],
  expectedErrors: [undefined, { option: true }],

  server: async ({ pace, flags, context }, use) => {
    const server = new Server(["--pace", `${pace}`, ...flags]);
    await server.start();
    await use(server);
    await Promise.all(context.pages().map((page) => page.close()));
    await server.dispose();
  },
  game: ({ page, server, hasTouch }, use) => use(new Game(page, server, hasTouch)),
  board: ({ game }, use) => use(game.board),

  visitor: async ({ browser, server, hasTouch, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async () => {
      const context = await browser.newContext();
      contexts.push(context);
      collectErrors(context, errors, expectedErrors);
      return new Game(await context.newPage(), server, hasTouch);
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

function collectErrors(context: BrowserContext, errors: string[], expected: RegExp | undefined): void {
  const note = (text: string): void => void (LEFT_SOCKET.test(text) || errors.push(text));
  context.on("weberror", (error) => note(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error" && !expected?.test(message.text())) note(message.text());
  });
}

export { expect };
