import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export type Player = "human" | "open" | { level: number } | { custom: { depth: number; millis: number } };

export interface Move {
  code: string;
  notation: string;
  from: string;
  to: string;
  hops?: { over: string; to: string }[];
  becomes: { role: string } | null;
}

export interface Snapshot {
  id: string;
  revision: number;
  variant: string;
  white: Player;
  black: Player;
  fen: string;
  ply: number;
  turn: string;
  outcome: string;
  winner: string | null;
  history: Move[];
  legal: Move[];
}

/** Returns the binary that HOPLITE_BINARY names, or else the newer of the debug and release builds. */
function findBinary(): string {
  if (process.env.HOPLITE_BINARY) return process.env.HOPLITE_BINARY;
  const [newest] = ["debug", "release"]
    .map((profile) => fileURLToPath(new URL(`../../target/${profile}/hoplite`, import.meta.url)))
    .filter((path) => existsSync(path))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (!newest) throw new Error("The server is not built. Run scripts/test.");
  return newest;
}

/** Building the larger endgame tables would keep a core busy for the rest of a test. */
const SMALL_TABLES = ["--endgame-tables", "3"];

/** Makes the engine choose the same moves in every run. */
const ENGINE_SEED = "1";

/** A real server for one test, with its own port and data. */
export class Server {
  url = "http://127.0.0.1:0";
  /** The path of the link that signs the owner in. Only a shared server has one. */
  ownerPath?: string;

  private process?: ChildProcess;
  private readonly dataDir = mkdtempSync(join(tmpdir(), "hoplite-"));

  constructor(public flags: string[]) {}

  /** Starts the server, on the same port as before if it has run already. */
  async start(): Promise<void> {
    const flags = [
      "--addr",
      new URL(this.url).host,
      "--data-dir",
      this.dataDir,
      ...SMALL_TABLES,
      ...this.flags,
    ];
    const env = { ...process.env, HOPLITE_SEED: ENGINE_SEED };
    const child = spawn(findBinary(), flags, { env, stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    const [greeting] = (await once(child.stdout, "data")) as [Buffer];
    this.ownerPath = /\/owner\/\w+/.exec(greeting.toString())?.[0];
    this.url = /http:\S+/.exec(greeting.toString())![0];
  }

  /** Stops the server abruptly, as a crash would, and keeps its data. */
  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Stops the server and deletes its data. */
  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.dataDir, { recursive: true });
  }

  /** Imports PGN, and returns the id of its first game. */
  async import(body: string): Promise<string> {
    const response = await fetch(`${this.url}/api/import`, { method: "POST", body });
    let report = (await response.json()) as { id: string; is_done: boolean; first: string };
    while (!report.is_done) report = await this.call("import_progress", { id: report.id });
    return report.first;
  }

  /** Calls the server function `/api/NAME` without cookies, and throws if the server refuses. */
  async call<T = Snapshot>(name: string, body: object): Promise<T> {
    const response = await fetch(`${this.url}/api/${name}`, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
    return (await response.json()) as T;
  }
}
