import autocannon from "autocannon";
import { percentile } from "@/bench/search/metrics";
import type { Way } from "./contender";

export type Measured = { perSecond: number; medianMs: number; answered: number };

/** Any wrong answer ends the benchmark. */
export async function measureWay(
  { url, headers, body }: Way,
  connections: number,
  seconds: number,
): Promise<Measured> {
  const times: number[] = [];
  let wrong = "";
  const options: autocannon.Options = {
    url,
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    requests: Array.from({ length: 100 }, (_, order) => ({ body: JSON.stringify(body(`A-${order}`)) })),
    connections,
    duration: seconds,
    timeout: 60,
    verifyBody: (answer) => {
      const isRight = String(answer).includes("shipped");
      if (!isRight) wrong = String(answer);
      return isRight;
    },
  };
  const result = await new Promise<autocannon.Result>((resolve, reject) => {
    // Its own histogram is in whole milliseconds.
    autocannon(options, (error, done) => (error ? reject(error) : resolve(done))).on(
      "response",
      (_client, _status, _bytes, ms) => times.push(ms),
    );
  });
  const faults = result.errors + result.non2xx + result.mismatches;
  if (faults > 0) throw new Error(`${faults} requests to ${url} failed. ${wrong.slice(0, 500)}`);
  return {
    perSecond: result["2xx"] / result.duration,
    medianMs: percentile(times, 0.5),
    answered: result["2xx"],
  };
}
