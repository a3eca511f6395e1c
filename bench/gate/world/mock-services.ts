import { randomUUID } from "node:crypto";
import { range } from "es-toolkit";
import { BenchDice } from "@/bench/gate/bench-dice";
import { type Received, startUpstream } from "@/test/upstream";

type Read = (dice: BenchDice, query: URLSearchParams, id: string) => object;

export type MockServices = { url: string; takeWrites(): object[]; close(): Promise<unknown> };

function forecast(dice: BenchDice, query: URLSearchParams): object {
  const days = range(Math.min(16, Number(query.get("forecast_days")) || 7));
  const asked = (name: string, value: () => unknown): object =>
    Object.fromEntries((query.get(name) ?? "").split(",").map((key) => [key, value()]));
  return {
    timezone: "Europe/London",
    current: { time: "2025-03-03T09:15", ...asked("current", () => dice.below(30)) },
    daily: {
      time: days.map((day) => `2025-03-${10 + day}`),
      ...asked("daily", () => days.map(() => dice.mostly(dice.below(30), null))),
    },
  };
}

const READS: Record<string, Read> = {
  "/orders/{id}": (dice, _query, number) => ({
    number,
    total: dice.between(300, 1_200),
    paid: dice.roll() < 0.5,
    card: `card-${dice.below(1_000)}`,
    customer: `C-${dice.below(1_000)}`,
  }),
  "/customers/{id}": (dice, _query, id) => ({
    name: `Customer ${id}`,
    email: `${id.toLowerCase()}@mail.example`,
    card: `card-${dice.below(1_000)}`,
    country: dice.pick(["DE", "FR", "JP"]),
    orders: dice.below(20),
    blocked: dice.mostly(false, true),
  }),
  "/prices": (dice) => Object.fromEntries(range(1, 21).map((n) => [`SKU-${n}`, dice.between(1, 20) * 50])),
  "/carriers": (dice) =>
    [2_000, 20_000, 30_000].map((max_grams, days) => ({
      name: `Carrier ${days}`,
      base: dice.between(200, 900),
      per_kilo: dice.between(20, 90),
      max_grams,
      days: days + 1,
    })),
  "/v1/search": (dice, query) => {
    const place = {
      name: query.get("name"),
      country: "Peru",
      latitude: dice.below(90),
      longitude: dice.below(180),
    };
    return place.name === "Nowhere" ? {} : { results: [place] };
  },
  "/v1/forecast": forecast,
  "/search": (dice, query) =>
    query.get("q") === "unanswered"
      ? { results: [], unresponsive_engines: [["bing", "timeout"]] }
      : {
          results: dice.several(8, () => ({
            url: `https://site${dice.below(100)}.example/`,
            title: `Result ${dice.below(100)}`,
            content: dice.mostly(`About ${query.get("q")}`, undefined),
          })),
        },
};

/** Another prompt gets another answer, as with a real model. */
function scriptedModel(request: string): object {
  const dice = new BenchDice(JSON.stringify(JSON.parse(request).messages));
  const list = (): string[] => dice.several(4, () => dice.pick(["SQL", "Python", "React", "CSS", "Go"]));
  const said = request.includes("action_items")
    ? { points: list(), decisions: list(), action_items: list() }
    : {
        name: "A. Quinn",
        email: null,
        phone: null,
        skills: list(),
        years_experience: dice.below(9),
        education: [],
      };
  return {
    choices: [{ finish_reason: "stop", message: { role: "assistant", content: JSON.stringify(said) } }],
  };
}

function writeOf({ method, url, headers, body }: Received): object {
  const isJson = headers["content-type"]?.includes("json");
  return { method, url, key: headers["idempotency-key"], body: isJson ? JSON.parse(body) : body };
}

/** The shop, the weather, the web and a model, on loopback. A read's answer follows from its address alone. */
export async function startMockServices(): Promise<MockServices> {
  const writes: object[] = [];
  const upstream = await startUpstream((request, response) => {
    if (request.url.startsWith("/model/")) return scriptedModel(request.body);
    if (request.method !== "GET") {
      writes.push(writeOf(request));
      return { id: randomUUID() };
    }
    const { pathname, searchParams } = new URL(request.url, upstream.url);
    const [, kind, id = ""] = pathname.split("/");
    const read = READS[pathname] ?? READS[`/${kind}/{id}`];
    if (!read) response.statusCode = 404;
    searchParams.sort();
    return read?.(new BenchDice(`${pathname}?${searchParams}`), searchParams, id) ?? { error: "Not found" };
  });
  return { url: upstream.url, takeWrites: () => writes.splice(0), close: upstream.close };
}
