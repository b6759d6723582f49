import createClient from "openapi-fetch";
import { create } from "zustand";
import type { paths } from "./generated/schema";
import { ApiError, hasStatus, received, send } from "./http";
import type { Credentials, User } from "./types";

interface Session {
  /** Outlives an expired token, so that the same person can sign in again and keep unsaved work. */
  user?: User;
  /** Kept in memory only. The refresh token is in a cookie that scripts can't read. */
  token?: string;
  renewAt: number;
}

export const useSession = create<Session>(() => ({ renewAt: 0 }));

/** For the calls that need no access token. */
export const publicApi = createClient<paths>({ fetch: send });

export function startSession({ user, accessToken, expiresIn }: Credentials) {
  useSession.setState({ user, token: accessToken, renewAt: Date.now() + 0.9 * expiresIn * 1000 });
}

export async function endSession() {
  await publicApi.POST("/api/v1/auth/logout");
  useSession.setState({ renewAt: 0 }, true);
}

async function exchangeCookie() {
  try {
    startSession(await received(publicApi.POST("/api/v1/auth/refresh")));
  } catch (error) {
    // Only a refusal ends the session. A server that is restarting signs nobody out.
    if (!hasStatus(error, 401)) throw error;
    useSession.setState({ token: undefined });
  }
}

// Tabs share the cookie and each use replaces it, so they take turns. Plain http has no locks.
async function exchangeCookieInTurn() {
  await ("locks" in navigator ? navigator.locks.request("warren.refresh", exchangeCookie) : exchangeCookie());
}

let renewal: Promise<void> | undefined;

export function renewSession(): Promise<void> {
  return (renewal ??= exchangeCookieInTurn().finally(() => (renewal = undefined)));
}

/** Sends a request as the signed-in user, renewing the access token when it has to. */
export async function sendSignedIn(request: Request): Promise<Response> {
  const sender = useSession.getState().user?.id;
  const attempt = () => {
    const { token, user } = useSession.getState();
    // Another tab may have signed in as someone else, and this request is not theirs.
    if (!token || user?.id !== sender) throw new ApiError(401);
    const copy = request.clone();
    copy.headers.set("Authorization", `Bearer ${token}`);
    return send(copy);
  };

  if (Date.now() >= useSession.getState().renewAt) await renewSession();
  const used = useSession.getState().token;
  try {
    return await attempt();
  } catch (error) {
    if (!used || !hasStatus(error, 401)) throw error;
    if (useSession.getState().token === used) await renewSession();
    return attempt();
  }
}
