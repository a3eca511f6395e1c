import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A link on loopback in front of a test's own Postgres. `cut` closes it, and `freeze` lets nothing through. */
export async function startLink(databaseUrl) {
  const target = new URL(databaseUrl);
  const sockets = new Set();
  let state = "open";
  const server = createServer((near) => {
    if (state === "cut") return near.resetAndDestroy();
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => state === "open" && to.write(bytes));
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const dropAll = (next) => {
    state = next;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${server.address().port}` }).href,
    cut: () => dropAll("cut"),
    freeze: () => {
      state = "frozen";
    },
    mend: () => dropAll("open"),
    close: () => {
      dropAll("cut");
      server.close();
    },
  };
}
