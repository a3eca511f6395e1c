import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nameSchema } from "@/lib/platform/text";
import { readRequest } from "@/lib/routing/search/request";
import { groupRequests } from "./group-requests";
import { linkGroups } from "./link-groups";
import { paceUntil } from "./pace";
import { descriptionFrom, nameFrom } from "./word-draft";

const SEEDED = { seed: 7, numRuns: 200 };

const matrices = (value) =>
  fc
    .integer({ min: 0, max: 12 })
    .chain((size) =>
      fc.array(fc.array(value, { minLength: size, maxLength: size }), { minLength: size, maxLength: size }),
    )
    .map((rows) => rows.map((row, a) => row.map((_, b) => rows[Math.min(a, b)][Math.max(a, b)])));
const link = (matrix, threshold) =>
  linkGroups(
    matrix.map((row) => Float32Array.from(row)),
    threshold,
    paceUntil(),
  );
const average = (matrix, ours, theirs) =>
  ours.flatMap((a) => theirs.map((b) => matrix[a][b])).reduce((sum, value) => sum + value, 0) /
  (ours.length * theirs.length);

describe("linking", () => {
  test("puts everything in one group each, and leaves no two groups that should be one, even with ties", () =>
    fc.assert(
      fc.asyncProperty(matrices(fc.constantFrom(0, 0.25, 0.5, 1)), async (matrix) => {
        const groups = await link(matrix, 0.41);
        expect(groups.flat().sort((a, b) => a - b)).toEqual([...matrix.keys()]);
        for (const [at, ours] of groups.entries()) {
          for (const theirs of groups.slice(0, at))
            expect(average(matrix, ours, theirs)).toBeLessThan(0.4101);
          for (const member of ours.length > 1 ? ours : [])
            expect(ours.some((other) => other !== member && matrix[member][other] >= 0.41)).toBe(true);
        }
      }),
      SEEDED,
    ));

  test("does not chain two subjects through a request that touches both", async () => {
    const matrix = [
      [1, 0.9, 0.6, 0, 0],
      [0.9, 1, 0.6, 0, 0],
      [0.6, 0.6, 1, 0.5, 0.5],
      [0, 0, 0.5, 1, 0.9],
      [0, 0, 0.5, 0.9, 1],
    ];
    expect((await link(matrix, 0.4)).map((group) => group.sort().join("")).sort()).toEqual(["012", "34"]);
  });

  test("stops when it is told to", async () => {
    const stopped = paceUntil(AbortSignal.abort());
    await expect(linkGroups([Float32Array.of(0)], 0.5, stopped)).rejects.toThrow(/abort/);
  });
});

describe("grouping", () => {
  const texts = (groups) => groups.map((group) => group.map(({ text }) => text));

  test("goes by words in any script, and not by numbers", async () => {
    const subjects = [
      ["Renew my parking permit", "parking permits for visitors"],
      ["帮我预订会议室", "明天下午的会议室还能预订吗"],
      ["我要报销差旅费", "差旅费怎么报销"],
      ["Продлить пропуск", "мой пропуск истёк, надо продлить"],
      ["invoice 2024"],
      ["calendar 2024"],
      ["hello"],
    ];
    const groups = await groupRequests(subjects.flat().map(readRequest), { cosine: () => 1 }, paceUntil());
    expect(new Set(texts(groups).map((group) => new Set(group)))).toEqual(
      new Set(subjects.map((group) => new Set(group))),
    );
  });

  test("puts the most typical request first", async () => {
    const requests = ["parking permit abroad", "renew parking", "renew parking permit"].map(readRequest);
    const [group] = texts(await groupRequests(requests, { cosine: () => 0 }, paceUntil()));
    expect(group[0]).toBe("renew parking permit");
  });
});

describe("a draft", () => {
  const free = () => false;

  test("is named by the words that its requests share", () => {
    expect(nameFrom(["Please renew my parking permit today", "Renewing permits for parking"], free)).toBe(
      "renew_parking_permit",
    );
    expect(nameFrom(["Réserver vélo"], free)).toBe("reserver_velo");
    expect(nameFrom(["连不上VPN", "VPN密码"], free)).toBe("vpn");
    expect(nameFrom(["预订会议室"], (name) => name === "new_skill")).toBe("new_skill_2");
  });

  test("has a valid name and a short description, whatever was asked", () =>
    fc.assert(
      fc.property(
        fc.array(fc.oneof(fc.string({ unit: "binary" }), fc.lorem({ maxCount: 80 })), { minLength: 1 }),
        (requests) => {
          expect(nameSchema.safeParse(nameFrom(requests, (name) => !name.endsWith("_12"))).success).toBe(
            true,
          );
          expect(descriptionFrom(requests).length).toBeLessThan(420);
          expect(descriptionFrom(requests).isWellFormed()).toBe(true);
        },
      ),
      SEEDED,
    ));
});
