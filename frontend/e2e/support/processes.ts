import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const repository = join(import.meta.dirname, "../../..");

export interface Running {
  /** The first address that the program printed. */
  url: string;
  stop: () => Promise<void>;
}

async function start(program: string, args: string[], env: Record<string, string> = {}): Promise<Running> {
  // Inheriting only the PATH, on which bubblewrap is, keeps real provider keys away from the tests.
  const child = spawn(join(repository, program), args, { env: { PATH: process.env.PATH, ...env } });
  let log = "";
  child.stderr.on("data", (chunk) => (log += String(chunk)));
  const closed = once(child, "close");
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const found = /http:\/\/\S+/.exec(line);
      if (found) resolve(found[0]);
    });
    closed.then(() => reject(new Error(`${program} ended before it printed an address:\n${log}`)), reject);
  });
  return {
    url,
    async stop() {
      child.kill();
      await closed;
    },
  };
}

export const startProvider = () => start(".tools/bin/fakeprovider", []);

export const startIdentityProvider = () => start(".tools/bin/identityprovider", []);

/** An MCP server on the official Python SDK, which wants its users to sign in. */
export const startNotes = () =>
  start(".tools/bin/python-with-mcp", [join(repository, "test/mcpservers/notes.py"), "0"]);

export const startWarren = (...flags: string[]) => startWarrenWith({}, ...flags);

export async function startWarrenWith(env: Record<string, string>, ...flags: string[]) {
  const data = await mkdtemp(join(tmpdir(), "warren-e2e-"));
  const serve = (address: string) =>
    start("bin/warren", ["serve", "--listen", address, "--data", data, ...flags], env);
  let running = await serve("127.0.0.1:0");
  const { url } = running;
  return {
    url,
    origin: new URL(url).origin,
    async restart() {
      await running.stop();
      running = await serve(new URL(url).host);
    },
    async stop() {
      await running.stop();
      await rm(data, { recursive: true });
    },
  };
}

/** `warren local` on a new folder, beside a directory that it may reach. Its address is the link that signs in. */
export async function startLocal(env: Record<string, string>) {
  const home = await realpath(await mkdtemp(join(tmpdir(), "warren-e2e-")));
  const [folder, downloads] = [join(home, "assistant"), join(home, "Downloads")];
  await Promise.all([mkdir(folder), mkdir(downloads)]);
  const args = ["local", folder, "--allow", downloads, "--data", join(home, "data")];
  let running = await start("bin/warren", args, env);
  return {
    folder,
    downloads,
    get url() {
      return running.url;
    },
    async restart() {
      await running.stop();
      running = await start("bin/warren", args, env);
    },
    async stop() {
      await running.stop();
      await rm(home, { recursive: true });
    },
  };
}

export type Warren = Awaited<ReturnType<typeof startWarren>>;
