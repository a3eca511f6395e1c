import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectPostgres } from "@/lib/platform/database/connect-postgres";
import { createLogger } from "@/lib/platform/logger";
import { emptyFolder } from "@/tooling/empty-folder";
import { explainSqlError } from "./explain-sql-error";
import { serverDatabase } from "./server-database";

const TLS_REQUEST = 80_877_103;
const OTHER_HOST = "db.invalid";
const log = createLogger("silent");

/** A server on loopback, which OTHER_HOST leads to as well. It notes how a login reaches it, and hangs up. */
async function listen(certificate?) {
  const logins: string[] = [];
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .once("data", (message) => {
        const note = (way, stream) => logins.push(way) && stream.destroy();
        if (message.readInt32BE(4) !== TLS_REQUEST) return note("clear", socket);
        if (!certificate) return socket.end("N");
        socket.write("S");
        const secure = new TLSSocket(socket, { isServer: true, ...certificate }).on("error", () => {});
        secure.once("data", () => note("tls", secure));
      }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const lookup = vi
    .spyOn(dns, "lookup")
    .mockImplementation((_host, { all }, done) =>
      all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
    );
  onTestFinished(() => {
    lookup.mockRestore();
    server.close();
  });
  return {
    logins,
    url: (host, query = "") => `postgres://me:pw@${host}:${server.address().port}/a?${query}`,
  };
}

async function failureOf(url) {
  const database = serverDatabase(url, log);
  const error = await database.borrow().catch((thrown) => thrown);
  await database.close();
  return explainSqlError(error, "crm").message;
}

test.each([
  ["127.0.0.1", "sslmode=verify-full", true],
  ["127.0.0.1", "ssl=true", true],
  ["127.0.0.1", "ssl=require", true],
  ["127.0.0.1", "ssl=no-verify", true],
  ["127.0.0.1", "sslMode=require", true],
  ["127.0.0.1", "", false],
  ["localhost", "", false],
  [OTHER_HOST, "", true],
  [OTHER_HOST, "sslmode=", true],
  [OTHER_HOST, "sslmode=prefer", true],
  [OTHER_HOST, "ssl=false", false],
  [OTHER_HOST, "sslmode=disable", false],
])("at %s with ?%s, insisting on TLS is %s", async (host, query, insists) => {
  const { url, logins } = await listen();
  expect((await failureOf(url(host, query))).includes("offers no TLS")).toBe(insists);
  expect(logins).toEqual(insists ? [] : ["clear"]);
});

test("the login goes only to a server whose certificate is trusted, and is for that host", async () => {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  const [key, cert] = [join(folder.path, "key"), join(folder.path, "cert")];
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=db -addext subjectAltName=DNS:${OTHER_HOST},IP:127.0.0.1`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const { url, logins } = await listen({ key: readFileSync(key), cert: readFileSync(cert) });
  expect(await failureOf(url(OTHER_HOST))).toContain("sslrootcert");
  expect(await failureOf(url("other.invalid", `sslrootcert=${cert}`))).toContain("offers no TLS");
  expect(logins).toEqual([]);
  for (const host of [OTHER_HOST, "127.0.0.1"]) await failureOf(url(host, `sslrootcert=${cert}`));
  expect(logins).toEqual(["tls", "tls"]);

  // As in psql, these ask for less by name.
  logins.length = 0;
  await failureOf(url(OTHER_HOST, "sslmode=verify-full"));
  await expect(connectPostgres(url(OTHER_HOST, "sslmode=verify-full"), log)).rejects.toThrow("certificate");
  expect(logins).toEqual([]);
  await failureOf(url(OTHER_HOST, "sslmode=require"));
  await failureOf(url("other.invalid", `sslmode=verify-ca&sslrootcert=${cert}`));
  await expect(connectPostgres(url(OTHER_HOST, "sslmode=require"), log)).rejects.toThrow();
  expect(logins).toEqual(["tls", "tls", "tls"]);
});
