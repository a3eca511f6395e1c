import { expect, test } from "vitest";
import { findingsOf } from "@/lib/calls/rollups/findings";
import { MASK } from "@/lib/platform/scrub";
import { serveFixture } from "./restore-fixture";

// The release wrote this by running `fillErrors`.
test("errors that 0.1.0 stored as words get codes, and mean what they meant", async () => {
  const server = await serveFixture("0.1.0-errors");
  const { db, vault } = server.services;
  const records = await db.call.findMany({ orderBy: { id: "asc" } });
  const [open, closed, tolerant, misspelt, erase] = await Promise.all(
    records.map(async ({ id }) => (await server.admin("GET", `/calls/${id}`)).body),
  );

  const message = 'The service "shop" answered 404 Not Found: No such order';
  expect(open.error).toEqual({ kind: "upstream", code: "call.earlier_error", message });
  expect(open.trace.steps.map(({ error }) => [error.code, error.http_status])).toEqual([
    ["step.cancelled", undefined],
    ["call.earlier_error", 404],
  ]);
  expect(closed.trace.steps.map(({ error }) => error.message)).toEqual([
    "Cancelled, because the step beside it failed.",
    MASK,
  ]);
  for (const call of [open, closed])
    expect(findingsOf(call)).toMatchObject({
      cause: ["gone", expect.any(String)],
      steps: [{ 0: "gone", 1: "failed" }],
    });
  expect(tolerant.trace.steps).toMatchObject([
    { tolerated: true, note: "It is optional, so the call went on." },
  ]);
  expect(misspelt.error.fields).toEqual([
    { path: "card_number", code: "call.earlier_error", message: "Required, but missing. Send a string." },
  ]);
  expect(erase).toMatchObject({ error: { code: "outcome_unknown.server_stopped" }, may_have_written: true });

  const { tape } = vault.open((await db.callSample.findFirstOrThrow({ where: { skill: "open" } })).sealed);
  expect(tape.at(-1).failure).toMatchObject({ code: "call.earlier_error", httpStatus: 404 });
});
