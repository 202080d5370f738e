import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

const MANUAL = new URL("../../docs/reference/hosting.md", import.meta.url);

/** Returns a port on this computer that nothing listens on. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Replaces a text that must be there, so that the test fails if the manual's example changes its form. */
function replaced(text: string, old: string, replacement: string): string {
  expect(text).toContain(old);
  return text.replace(old, replacement);
}

/** The manual's `server` block, with only its addresses and its files changed. */
function serverBlock(folder: string, port: number, upstream: string): string {
  let block = /```nginx\n(.*?)```/s.exec(readFileSync(MANUAL, "utf8"))![1];
  block = replaced(block, "listen 443", `listen 127.0.0.1:${port}`);
  block = replaced(block, "chess.example.org", "localhost");
  block = replaced(block, "/etc/ssl/chess.pem", join(folder, "chess.pem"));
  block = replaced(block, "/etc/ssl/chess.key", join(folder, "chess.key"));
  return replaced(block, "http://127.0.0.1:3000", upstream);
}

function isListening(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

/** Starts the nginx that HOPLITE_NGINX names in front of `upstream`, with TLS. Returns a function that stops it. */
export async function startNginx(port: number, upstream: string): Promise<() => Promise<void>> {
  const folder = mkdtempSync(join(tmpdir(), "hoplite-nginx-"));
  const certificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout chess.key -out chess.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: folder, stdio: "ignore" });
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const http = ["access_log off;", ...scratch, serverBlock(folder, port, upstream)].join("\n");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {} http { ${http} }`,
  );
  const nginx = spawn(process.env.HOPLITE_NGINX!, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  await expect.poll(() => isListening(port)).toBe(true);
  return async () => {
    if (nginx.kill()) await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  };
}
