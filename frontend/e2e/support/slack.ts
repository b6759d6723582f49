import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { test as base, expect } from "./localSite";

export { expect };

/** As much of Slack as it takes to open a socket. It accepts the tokens that end in "-good". */
export const test = base.extend<{ slack: { origin: string } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  async slack({}, use) {
    const sockets: Duplex[] = [];
    const server = createServer(({ headers }, response) => {
      const answer = headers.authorization?.endsWith("-good")
        ? { ok: true, url: `ws://${headers.host ?? ""}/link` }
        : { ok: false, error: "invalid_auth" };
      response.end(JSON.stringify(answer));
    });
    server.on("upgrade", ({ headers }, socket) => {
      const key = `${headers["sec-websocket-key"] ?? ""}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
      const accept = createHash("sha1").update(key).digest("base64");
      const hello = Buffer.from(JSON.stringify({ type: "hello" }));
      sockets.push(socket.on("error", () => socket.destroy()));
      socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n");
      socket.write(`Sec-WebSocket-Accept: ${accept}\r\n\r\n`);
      socket.write(Buffer.concat([Buffer.from([0x81, hello.length]), hello]));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
    for (const socket of sockets) socket.destroy();
    server.closeAllConnections();
    server.close();
  },
});
