import type { Received, Schemas } from "./types";

/** A refusal by the server, or with status 0, no answer from it. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly reason = "",
    message = "",
    readonly metadata: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Whether the same request might succeed a moment later. */
export function isTransient(error: unknown): boolean {
  return !(error instanceof ApiError) || error.status === 0 || error.status === 429 || error.status >= 500;
}

// What load balancers say while no Warren is behind them. Such a 404 does not mean that anything is gone.
const unreachable = [404, 502, 504];

/** Fetches, and throws an ApiError for anything but success. */
export async function send(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => {
    request.signal.throwIfAborted();
    throw new ApiError(0);
  });
  if (response.ok) return response;

  // A proxy in front of Warren may answer with something other than JSON.
  const body = (await response.json().catch(() => ({}))) as Partial<Schemas["Status"]>;
  const { reason, metadata } = body.details?.[0] ?? {};
  if (!reason && unreachable.includes(response.status)) throw new ApiError(0);
  throw new ApiError(response.status, reason, body.message, metadata);
}

/** The body of a generated client's answer. Failures never get here, because `send` throws them. */
export async function received<T>(answer: Promise<{ data?: T }>): Promise<Received<T>> {
  return (await answer).data as Received<T>;
}
