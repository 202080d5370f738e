import { type Page, expect } from "@playwright/test";

export interface Transfer {
  path: string;
  /** The status that the server sent. It is 304 for a revalidated file, although the page sees 200. */
  status: number;
  /** The size on the wire, headers included. */
  bytes: number;
}

export interface Traffic {
  /** Waits for the requests that are under way, and returns the transfers since the last call. */
  settle: () => Promise<Transfer[]>;
}

/** Starts recording a page's HTTP requests. Works only in Chromium. */
export async function watchTraffic(page: Page): Promise<Traffic> {
  const requests = new Map<string, Partial<Transfer>>();
  const note = (id: string, facts: Partial<Transfer>): void => {
    requests.set(id, { ...requests.get(id), ...facts });
  };
  const network = await page.context().newCDPSession(page);
  network.on("Network.requestWillBeSent", ({ requestId, request }) => {
    if (request.url.startsWith("http")) note(requestId, { path: new URL(request.url).pathname });
  });
  network.on("Network.responseReceivedExtraInfo", ({ requestId, statusCode }) =>
    note(requestId, { status: statusCode }),
  );
  network.on("Network.loadingFinished", ({ requestId, encodedDataLength }) =>
    note(requestId, { bytes: encodedDataLength }),
  );
  await network.send("Network.enable");

  const transfers = (): Partial<Transfer>[] => [...requests.values()].filter(({ path }) => path);
  return {
    settle: async () => {
      await expect.poll(() => transfers().filter(({ bytes }) => bytes === undefined)).toEqual([]);
      // A file that is used twice in one visit is fetched once, and the second use has no status.
      const fetched = transfers().filter(({ status }) => status) as Transfer[];
      requests.clear();
      return fetched;
    },
  };
}
