// Ways to interfere with a page's WebSocket. Call them before the page is opened.

import type { Page, WebSocketRoute } from "@playwright/test";

const SOCKET_URL = "**/api/live";
const HEARTBEAT = '"heartbeat"';

export interface Connection {
  /** Closes the socket, and refuses the page's tries to reconnect. */
  cut: () => Promise<void>;
  /** Lets the page reconnect. */
  restore: () => void;
}

/** Lets a test take the page's socket offline and bring it back. */
export async function controlConnection(page: Page): Promise<Connection> {
  let isOnline = true;
  const openEnds: WebSocketRoute[] = [];
  await page.routeWebSocket(SOCKET_URL, async (socket) => {
    if (isOnline) openEnds.push(socket, socket.connectToServer());
    else await socket.close();
  });
  return {
    cut: async () => {
      isOnline = false;
      await Promise.all(openEnds.splice(0).map((end) => end.close()));
    },
    restore: () => {
      isOnline = true;
    },
  };
}

export interface Pushes {
  /** Keeps the server's next messages from the page, apart from heartbeats. */
  hold: () => void;
  /** Delivers the held messages, and lets later ones through. */
  release: () => void;
}

/** Lets a test hold back what the server pushes to the page, such as the engine's reply. */
export async function controlPushes(page: Page): Promise<Pushes> {
  let released = Promise.resolve();
  let release = (): void => {};
  await page.routeWebSocket(SOCKET_URL, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (message === HEARTBEAT) socket.send(message);
      else void released.then(() => socket.send(message));
    });
  });
  return {
    hold: () => {
      released = new Promise((resolve) => (release = resolve));
    },
    release: () => release(),
  };
}

/** Gives the page a socket that seems connected, but never tells it of a move. */
export async function dropPushes(page: Page): Promise<void> {
  await page.routeWebSocket(SOCKET_URL, (socket) => socket.send(HEARTBEAT));
}
