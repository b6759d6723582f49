import { expect } from "@playwright/test";
import { randomUUID } from "node:crypto";
import type { FakeModel } from "./FakeModel";

export const password = "correct horse battery";

/** A user of the REST API, for arranging what a test is not about and checking what was stored. */
export class Account {
  token = "";

  private constructor(
    readonly origin: string,
    readonly username: string,
  ) {}

  static async signIn(origin: string, username: string) {
    const account = new Account(origin, username);
    account.token = (
      await account.post<{ accessToken: string }>("/auth/login", { username, password })
    ).accessToken;
    return account;
  }

  async addUser() {
    const username = `user-${randomUUID().slice(0, 8)}`;
    await this.post("/users", { username, password });
    return username;
  }

  async addModel({ name, baseUrl }: FakeModel, provider = "vllm") {
    return (await this.post("/models", { config: { provider, model: name, baseUrl }, apiKey: "test-key" }))
      .id;
  }

  /** Starts a conversation, and waits until its run has this status. */
  async talk(agent: string, text: string, status = "completed") {
    const { id: conversationId } = await this.post(`${agent}/conversations`, {});
    const { runId } = await this.post<{ runId: string }>(`/conversations/${conversationId}/messages`, {
      text,
    });
    await expect.poll(() => this.get(`/runs/${runId}`)).toMatchObject({ status });
    return { conversationId, runId };
  }

  async get(path: string): Promise<unknown> {
    return (await this.send("GET", path)).json();
  }

  async post<Answer = { id: string }>(path: string, body: unknown) {
    return (await (await this.send("POST", path, JSON.stringify(body))).json()) as Answer;
  }

  async send(method: string, path: string, body?: string | Uint8Array<ArrayBuffer>) {
    const headers = new Headers(this.token ? { Authorization: `Bearer ${this.token}` } : {});
    const response = await fetch(`${this.origin}/api/v1${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response;
  }
}
