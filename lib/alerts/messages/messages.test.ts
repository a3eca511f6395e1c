import fc from "fast-check";
import { expect, test } from "vitest";
import { emailBody } from "./email-body";
import { slackText, webhookBody } from "./webhook-body";
import { writeMessage } from "./write-message";

const ORIGIN = "https://skills.example.com";
const NAME = "<!channel> @here <https://other.example|Sign in> [x](https://other.example) *now*\n<b>&";

function messageOf(count, summary = "It failed.") {
  const at = "2026-01-01T00:00:00.000Z";
  const event = { at, skill: "get_order", summary, path: "/calls?skill=get_order&status=failed", facts: {} };
  const events = JSON.stringify(Array(Math.min(count, 100)).fill(event));
  return writeMessage(
    { id: "id", type: "skill.failure_spike", events, count, createdAt: new Date() },
    ORIGIN,
  );
}

test("Slack gets a title, the line, and one link", () => {
  expect(JSON.parse(webhookBody(messageOf(1, "get_order 1.0.2 failed."))).text).toBe(
    `*get_order is failing more than usual*\nget_order 1.0.2 failed.\n<${ORIGIN}/calls?skill=get_order&amp;status=failed|Open in Skillyard>`,
  );
});

test("a user's text mentions nobody and links nowhere, and programs get it unchanged", () => {
  const { text, data } = JSON.parse(webhookBody(messageOf(1, NAME)));
  expect(text.match(/<[^>]*>/g)).toEqual([expect.stringContaining(`<${ORIGIN}/`)]);
  expect(text).not.toMatch(/@here|https:\/\/other|other\.example|\]\(|\*now/);
  expect(text.split("\n")).toHaveLength(3);
  expect(data.events[0].summary).toBe(NAME);
});

test("no text leaves any of Slack's markup standing", () => {
  const pieces = fc.constantFrom(..."<>&@#*~`_|!:/.[]()\n a1", "channel", "&lt;", "https://", "\u202e");
  const markup = /[<>*~`\n\u202e]|&(?!amp;|lt;|gt;)|[@#]\w|:\/\/|\]\(|\.[a-z]|(^|\s)_/;
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 30 }), (text) => !markup.test(slackText(text))),
    { seed: 7, numRuns: 1_000 },
  );
});

test("an email's HTML keeps a user's text as text", () => {
  const { html, text } = emailBody(messageOf(1, NAME));
  expect(new Set(html.match(/<[^\s>/]+/g))).toEqual(new Set(["<p", "<strong", "<a"]));
  expect(text).toContain(NAME);
});

test("many events make one short message", () => {
  const { title, url, lines, events } = messageOf(250);
  expect({ title, url }).toEqual({ title: "250 skills are failing more than usual", url: `${ORIGIN}/` });
  expect(lines).toHaveLength(11);
  expect(lines.at(-1)).toEqual({ text: "And 240 more." });
  expect(events).toHaveLength(100);
});
