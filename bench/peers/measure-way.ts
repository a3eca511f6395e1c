import { Pool } from "undici";
import { percentile } from "@/bench/search/metrics";
import type { Way } from "./contender";

export type Measured = { perSecond: number; medianMs: number; answered: number };

/**
 * Each connection sends one request after another for some seconds, and waits for its last answer: a slow server
 * may give none within that time. Any wrong answer ends the benchmark.
 */
export async function measureWay(
  { url, headers, body }: Way,
  connections: number,
  seconds: number,
): Promise<Measured> {
  const { origin, pathname: path } = new URL(url);
  const pool = new Pool(origin, { connections });
  const sent = { path, method: "POST", headers: { ...headers, "content-type": "application/json" } };
  const times: number[] = [];
  const began = performance.now();

  async function keepAsking(): Promise<void> {
    for (let at = began; at < began + seconds * 1_000; at = performance.now()) {
      const response = await pool.request({
        ...sent,
        body: JSON.stringify(body(`A-${times.length % 1_000}`)),
      });
      const text = await response.body.text();
      if (response.statusCode !== 200 || !text.includes("shipped"))
        throw new Error(`${url} answered: ${text}`);
      times.push(performance.now() - at);
    }
  }

  await Promise.all(Array.from({ length: connections }, keepAsking)).finally(() => pool.destroy());
  const perSecond = (1_000 * times.length) / (performance.now() - began);
  return { perSecond, medianMs: percentile(times, 0.5), answered: times.length };
}
