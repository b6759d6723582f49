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
  /** The one agent of `warren local`. A server has none. */
  personalAgentId?: string;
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

/** Whether this is `warren local`, which has one person and one agent. */
export const usePersonal = () => useSession(({ personalAgentId }) => personalAgentId !== undefined);

// Not a cookie, which a browser would also send to whatever listens on this machine's other ports.
const personalToken = "warren.local";

/** Starts a session with the token of `warren local`, and says whether that is one. */
export async function enterPersonal(token: string): Promise<boolean> {
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const { user, agentId } = await received(publicApi.GET("/api/v1/personal", { headers }));
    localStorage.setItem(personalToken, token);
    useSession.setState({ user, token, renewAt: Infinity, personalAgentId: agentId });
    return true;
  } catch (error) {
    if (!hasStatus(error, 401) && !hasStatus(error, 404)) throw error;
    if (localStorage.getItem(personalToken) === token) localStorage.removeItem(personalToken);
    return false;
  }
}

/** After a restart, opening the new link in one tab brings the others back. */
export function followPersonalToken({ key, newValue }: StorageEvent) {
  if (key === personalToken && newValue) void renewSession();
}

async function exchangeCookie() {
  const kept = localStorage.getItem(personalToken);
  if (kept && (await enterPersonal(kept))) return;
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

/** The user's access token. After their login has expired, it waits for them to sign in again. */
function tokenOf(userId: string | undefined): Promise<string> {
  return new Promise((resolve, reject) => {
    const check = ({ user, token }: Session) => {
      // Someone else may have signed in, here or in another tab, and the request is not theirs.
      if (!user || user.id !== userId) reject(new ApiError(401));
      else if (token) resolve(token);
      else return;
      unsubscribe();
    };
    const unsubscribe = useSession.subscribe(check);
    check(useSession.getState());
  });
}

/** Sends a request as the signed-in user, renewing the access token when it has to. */
export async function sendSignedIn(request: Request): Promise<Response> {
  const { user, token, renewAt } = useSession.getState();
  const attempt = (bearer: string) => {
    const copy = request.clone();
    copy.headers.set("Authorization", `Bearer ${bearer}`);
    return send(copy);
  };

  if (token && Date.now() >= renewAt) await renewSession();
  const used = await tokenOf(user?.id);
  try {
    return await attempt(used);
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    if (useSession.getState().token === used) await renewSession();
    return attempt(await tokenOf(user?.id));
  }
}
