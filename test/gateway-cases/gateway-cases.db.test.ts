import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, test } from "vitest";
import { publicData } from "@/test/public-data";
import { startTestServer, type TestServer } from "@/test/server";
import { expectAll } from "./expectations";
import { makeCall } from "./make-call";
import { startMocks } from "./mocks";
import { setUp } from "./set-up";

const data = publicData("gateway-cases");
const lines = data.exists ? readFileSync(join(data.path, "cases.jsonl"), "utf8").trim().split("\n") : [];

describe.skipIf(!data.exists)("faults that users of other gateways have reported", () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  afterAll(() => server?.close());

  test.each(lines.map((line) => JSON.parse(line)))("$id $kind", async (written) => {
    const { given, url, requests } = await startMocks(written);
    const scene = await setUp(server, given, url);
    const answer = given.call && (await makeCall(server, scene, given.call));
    await expectAll(given.expect, { ...scene, server, given, requests, answer });
  });
});
