import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { appRoot } from "@/lib/platform/paths";
import { startTestServer, type TestServer } from "./server";
import { startUpstream, type Upstream } from "./upstream";

const SKILLS_DIR = join(appRoot(), "skills");
const NAMES = readdirSync(SKILLS_DIR, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !entry.name.startsWith("_"))
  .map(({ name }) => name);

const PLACES = [
  { name: "Perth", latitude: -31.95, longitude: 115.86, country_code: "AU", country: "Australia" },
  { name: "Perth", latitude: 56.4, longitude: -3.43, country_code: "GB", country: "United Kingdom" },
];
const CURRENT = { temperature_2m: 11.2, relative_humidity_2m: 71, wind_speed_10m: 9.4, weather_code: 2 };
const DAILY = {
  weather_code: [80, 0, 95],
  temperature_2m_min: [4, 3, 5],
  temperature_2m_max: [12, 14, 13],
  precipitation_probability_max: [65, 0, null],
};

/** Open-Meteo leaves `results` out when nothing matches. */
function geocode(query: URLSearchParams) {
  const country = query.get("countryCode");
  const results = PLACES.filter(
    ({ name, country_code }) => name === query.get("name") && (!country || country === country_code),
  ).slice(0, Number(query.get("count") ?? 10));
  return { ...(results.length > 0 && { results }), generationtime_ms: 0.5 };
}

/** It returns only the variables that were asked for, and the days as columns. */
function forecast(query: URLSearchParams) {
  const days = Number(query.get("forecast_days"));
  const asked = (name, read) => Object.fromEntries(query.get(name).split(",").map(read));
  return {
    timezone: Number(query.get("latitude")) > 0 ? "Europe/London" : "Australia/Perth",
    current: { time: "2025-03-03T09:15", interval: 900, ...asked("current", (key) => [key, CURRENT[key]]) },
    daily: {
      time: ["2025-03-03", "2025-03-04", "2025-03-05"].slice(0, days),
      ...asked("daily", (key) => [key, DAILY[key].slice(0, days)]),
    },
  };
}

function search(query: URLSearchParams) {
  const results = [1, 2, 3].map((n) => ({
    url: `https://site${n}.example/`,
    title: `Result ${n}`,
    content: `About ${query.get("q")}`,
    engine: "duckduckgo",
    score: 1 / n,
  }));
  return { query: query.get("q"), results, answers: [], suggestions: [], unresponsive_engines: [] };
}

/** SearXNG's limiter looks at four headers, and then counts the searches that ask for anything but HTML. */
function passesLimiter(headers) {
  return (
    /text\/html|\*\/\*/.test(headers.accept) &&
    /gzip|deflate/.test(headers["accept-encoding"]) &&
    headers["accept-language"] &&
    !/^(unknown|curl|python)/i.test(headers["user-agent"] ?? "unknown") &&
    searchesLeft-- > 0
  );
}

let searchesLeft = 4;
let server: TestServer;
let upstream: Upstream;
let agent: Awaited<ReturnType<TestServer["agent"]>>;
let unconnected: { path: string; outcome: string; messages: string[] }[];
let failOnce: number | undefined;
let modelSays = "";

const folders = async () => (await server.admin("GET", "/folders")).body.items;
const unpublished = async () =>
  (await folders()).filter(({ outcome, messages }) => outcome !== "published" || messages.length > 0);
const lastQuery = (path) =>
  Object.fromEntries(URL.parse(upstream.to(path).at(-1).url, upstream.url).searchParams);

beforeAll(async () => {
  upstream = await startUpstream(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, upstream.url);
    response.statusCode = failOnce ?? 200;
    if (pathname === "/search" && !failOnce && !passesLimiter(headers)) response.statusCode = 429;
    failOnce = undefined;
    if (response.statusCode !== 200) return { error: true };
    if (pathname === "/v1/search") return geocode(searchParams);
    if (pathname === "/v1/forecast") return forecast(searchParams);
    if (pathname === "/search" && searchParams.get("format") === "json") return search(searchParams);
    return { choices: [{ finish_reason: "stop", message: { role: "assistant", content: modelSays } }] };
  });
  server = await startTestServer({
    SKILLYARD_SKILLS_DIR: SKILLS_DIR,
    OPENAI_BASE_URL: `${upstream.url}/model`,
    OPENAI_API_KEY: "test-model-key",
    OPENAI_MODEL: "test",
  });
  unconnected = await unpublished();
  for (const name of ["open_meteo_geocoding", "open_meteo", "searxng"]) {
    await server.connect(name, { type: "http", base_url: upstream.url });
  }
  await server.admin("POST", "/folders/reload", { body: {} });
  agent = await server.agent("assistant");
  // On a busy machine, creating the database can outlast a skill's timeout.
  await server.services.connections.find("sample_db").open.client.test(new AbortController().signal);
}, 400_000);
afterAll(() => Promise.all([server.close(), upstream.close()]));

describe("loading", () => {
  test("only the skills that need a service wait, and they name its connections", () => {
    expect(unconnected.map(({ path, outcome, messages }) => [path, outcome, messages.join()])).toEqual([
      ["get_weather", "waiting", expect.stringMatching(/"open_meteo_geocoding".*"open_meteo"/)],
      ["search_web", "waiting", expect.stringContaining('"searxng"')],
    ]);
  });

  test("once those are connected, every folder is published with no warning", async () => {
    expect(await unpublished()).toEqual([]);
    const { tools } = (await agent.request("GET", "/tools?format=mcp")).body;
    const offered = tools.map(({ name }) => name);
    expect(NAMES.filter((name) => !offered.includes(name))).toEqual(["run_code", "send_email"]);
    expect(NAMES).toHaveLength(18);
  });

  test.each(NAMES)("%s is described in full, and passes its tests with no request", async (name) => {
    const document = server.services.catalogue.find(name).stable.definition;
    const { not_for, trigger, input_schema, output_schema, owner, instructions, tests } = document;
    for (const list of [not_for, trigger.patterns, trigger.examples, tests])
      expect(list.length).toBeGreaterThan(1);
    for (const text of [trigger.semantic, owner, instructions]) expect(text).not.toBe("");
    for (const field of Object.values(input_schema.properties)) {
      expect(field).toHaveProperty("description");
      // An unquoted comma in YAML would cut the description short, and leave the rest as a key.
      expect(Object.values(field)).not.toContain(null);
    }
    expect(output_schema).toHaveProperty("properties");

    const requests = upstream.received.length;
    const { results } = (await server.admin("POST", "/test-runs", { body: { document } })).body;
    expect(results.map(({ passed, message }) => message ?? passed)).toEqual(tests.map(() => true));
    expect(upstream.received).toHaveLength(requests);
  });
});

describe("get_weather", () => {
  test("forecasts for the place that it found", async () => {
    const call = await agent.call("get_weather", {
      city: "Perth",
      country: "GB",
      days: 2,
      units: "fahrenheit",
    });
    expect(lastQuery("/v1/forecast")).toMatchObject({
      latitude: "56.4",
      longitude: "-3.43",
      temperature_unit: "fahrenheit",
      timezone: "auto",
    });
    expect(call.output).toMatchObject({
      place: "Perth, United Kingdom",
      now: { conditions: "partly cloudy", temperature: 11.2, humidity_percent: 71, wind_kmh: 9.4 },
      days: [
        {
          date: "2025-03-03",
          conditions: "light showers",
          low: 4,
          high: 12,
          precipitation_chance_percent: 65,
        },
        { date: "2025-03-04", conditions: "clear" },
      ],
    });
  });

  test("tries again after a 503", async () => {
    failOnce = 503;
    expect((await agent.call("get_weather", { city: "Perth" })).output.place).toBe("Perth, Australia");
  });

  test("says when there is no such place", async () => {
    expect((await agent.call("get_weather", { city: "无此地" })).error.message).toContain(
      'No place is named "无此地"',
    );
    expect(lastQuery("/v1/search")).toEqual({ name: "无此地", count: "1", language: "zh" });
  });
});

describe("search_web", () => {
  test("sends the query as text, and returns the first results", async () => {
    const call = await agent.call("search_web", { query: "rain & 雪", limit: 1, time_range: "month" });
    expect(lastQuery("/search")).toEqual({ q: "rain & 雪", format: "json", time_range: "month" });
    expect(call.output.results).toEqual([
      { title: "Result 1", url: "https://site1.example/", snippet: "About rain & 雪" },
    ]);
  });

  test("names the setting of an instance that has JSON turned off, and tries again after a fault", async () => {
    failOnce = 403;
    expect((await agent.call("search_web", { query: "rain" })).error.message).toContain("search.formats");
    failOnce = 502;
    expect((await agent.call("search_web", { query: "rain" })).status).toBe("succeeded");
  });

  test("gets the searches that the limiter allows, and then names the limiter, without asking twice", async () => {
    searchesLeft = 1;
    expect((await agent.call("search_web", { query: "rain" })).status).toBe("succeeded");
    expect((await agent.call("search_web", { query: "snow" })).error.message).toContain("pass_ip");
    expect(searchesLeft).toBe(-1);
  });
});

test("fetch_page refuses a private address, and sends nothing to it", async () => {
  const { error } = await agent.call("fetch_page", { url: `${upstream.url}/page` });
  expect(error).toMatchObject({ kind: "denied", message: expect.stringContaining("private address") });
  expect(upstream.to("/page")).toEqual([]);
});

describe("with a model connected", () => {
  const lastPrompt = () => JSON.parse(upstream.to("/model").at(-1).body).messages.at(-1).content;
  const messages = [{ speaker: "Tom", text: "We agreed to ship on Friday." }];

  test("summarize_chat asks it, and falls back to rules when its answer is unusable", async () => {
    const summary = { points: ["Shipping is on Friday."], decisions: [], action_items: [] };
    modelSays = JSON.stringify(summary);
    expect((await agent.call("summarize_chat", { messages })).output).toEqual({
      ...summary,
      method: "model",
    });
    expect(lastPrompt()).toContain(messages[0].text);

    modelSays = "Not JSON";
    expect((await agent.call("summarize_chat", { messages })).output.method).toBe("rules");
  });

  test("parse_resume asks it, unless use_model is false", async () => {
    const body = Buffer.from("Ada Quinn\nSkills: Go");
    const resume = (await agent.request("POST", "/artifacts?filename=cv.txt", { body })).body.id;
    const profile = {
      name: "A. Quinn",
      email: null,
      phone: null,
      skills: [],
      years_experience: 2,
      education: [],
    };
    modelSays = JSON.stringify(profile);
    expect((await agent.call("parse_resume", { resume })).output).toEqual({ ...profile, method: "model" });
    expect(lastPrompt()).toContain("Ada Quinn");

    const asked = upstream.to("/model").length;
    const { output } = await agent.call("parse_resume", { resume, use_model: false });
    expect(output).toMatchObject({ name: "Ada Quinn", skills: ["Go"], method: "rules" });
    expect(upstream.to("/model")).toHaveLength(asked);
  });

  test("weekly_report opens with its overview", async () => {
    const chat = agent.with({ "x-conversation-id": "report" });
    const worklog = await chat.call("query_worklog", { employee: "Priya", week: "last" });
    modelSays = "Most of the week went into uploads.";
    const { output } = await chat.call("weekly_report", { language: "en" });
    expect(output).toMatchObject({ method: "model", report: expect.stringContaining(modelSays) });
    expect(lastPrompt()).toContain(worklog.output.entries[0].summary);
  });
});
