import { randomUUID } from "node:crypto";

/** The JSON forms of the fake provider's Reply and Request, as far as these tests use them. */
interface Reply {
  reasoning?: string[];
  text?: string[];
  calls?: { name: string; arguments?: string; pieces?: string[] }[];
  usage?: { input: number; output: number; cacheRead?: number };
  finish?: "length";
  /** Waits for `release` once this many pieces have been sent. */
  holdAfter?: number;
  error?: { status: number; message: string; header?: Record<string, string> };
}

interface ModelRequest {
  format: string;
  system: string;
  messages: { role: string; text: string; images?: { mediaType: string }[] }[];
}

export const writes = (path: string, content: string): Reply => ({
  calls: [{ name: "write_file", arguments: JSON.stringify({ path, content }) }],
});

export const calls = (...made: [name: string, values: object][]): Reply => ({
  calls: made.map(([name, values]) => ({ name, arguments: JSON.stringify(values) })),
});

export const executes = (...commands: string[]) =>
  calls(...commands.map((command): [string, object] => ["execute", { command }]));

/** One model of the fake provider, with a script of its own. */
export class FakeModel {
  constructor(
    readonly baseUrl: string,
    readonly name = `model-${randomUUID().slice(0, 8)}`,
  ) {}

  async script(...replies: Reply[]) {
    await this.control(
      "POST",
      "replies",
      replies.map(({ holdAfter, ...reply }) =>
        holdAfter === undefined ? reply : { ...reply, hold: {}, after: holdAfter },
      ),
    );
  }

  /** The reply whenever the script has none left. */
  async otherwise(reply: Reply) {
    await this.control("PUT", "default", reply);
  }

  async release() {
    await this.control("POST", "release");
  }

  async requests() {
    return (await (await this.control("GET", "requests")).json()) as ModelRequest[];
  }

  /** What the model was last told, as one text. */
  async heard() {
    return JSON.stringify((await this.requests()).at(-1)?.messages);
  }

  private async control(method: string, action: string, body?: unknown) {
    const response = await fetch(new URL(`/control/${this.name}/${action}`, this.baseUrl), {
      method,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`fake provider: ${await response.text()}`);
    return response;
  }
}
