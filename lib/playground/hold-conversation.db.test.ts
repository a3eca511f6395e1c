import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { systemActor } from "@/lib/access/actor";
import { HOUR_MS } from "@/lib/platform/time-range";
import { openTestPlatform } from "@/test/platform";
import { createConversation, readConversation } from "./conversation-store";
import { holdConversation } from "./hold-conversation";

test("a request that stalled neither frees nor overwrites the conversation that another has taken", async () => {
  const slow = await openTestPlatform();
  onTestFinished(slow.close);
  const other = { ...slow, now: () => new Date(Date.now() + HOUR_MS) };
  const [actor, id] = [systemActor("tester"), randomUUID()];
  const setup = { agent: "support", roles: [], panes: [] };
  await createConversation(slow, actor, { id, setup, panes: [], masks: { values: [], texts: [] }, pool: [] });
  const letGo = [];
  const write = (platform, text) =>
    holdConversation(platform, actor, id, (conversation) => {
      conversation.pool.push(text);
      return new Promise((resolve) => letGo.push(resolve));
    });

  const stalled = write(slow, "stalled");
  await vi.waitUntil(() => letGo[0], 20_000);
  const taken = write(other, "taken");
  await vi.waitUntil(() => letGo[1], 20_000);
  letGo[0]();
  await expect(stalled).rejects.toThrow("taken over");
  expect(await readConversation(other, actor, id)).toMatchObject({ busy: true, conversation: { pool: [] } });
  letGo[1]();
  await taken;
  expect(await readConversation(other, actor, id)).toMatchObject({
    busy: false,
    conversation: { pool: ["taken"] },
  });
});
