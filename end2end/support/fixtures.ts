import { test as base, expect } from "@playwright/test";
import type { Board } from "./board";
import { Game } from "./game";
import { Server } from "./server";

interface Fixtures {
  /** The least time that the engine takes over a move, in milliseconds. */
  pace: number;
  /** The browser's own reports of failed requests, which a test of failures expects. */
  expectedErrors: RegExp | undefined;
  server: Server;
  game: Game;
  board: Board;
  cleanConsole: void;
}

export const test = base.extend<Fixtures>({
  pace: [0, { option: true }],
  expectedErrors: [undefined, { option: true }],

  server: async ({ pace, context }, use) => {
    const server = new Server(pace);
    await server.start();
    await use(server);
    await Promise.all(context.pages().map((page) => page.close()));
    await server.dispose();
  },
  game: ({ page, server, hasTouch }, use) => use(new Game(page, server, hasTouch)),
  board: ({ game }, use) => use(game.board),

  cleanConsole: [
    async ({ context, expectedErrors }, use) => {
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => {
        if (message.type() === "error" && !expectedErrors?.test(message.text())) errors.push(message.text());
      });
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
