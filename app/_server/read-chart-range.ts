import { cookies } from "next/headers";
import { TIME_ZONE_COOKIE } from "@/components/charts/time-zone-cookie";
import { currentServices } from "@/lib/cli/current-services";
import { chartRangeSchema, resolveChartRange } from "@/lib/insights/overview/chart-range";
import { isRefusal, parseInput } from "@/lib/platform/refusal";

type Query = Partial<Record<"range" | "from" | "to" | "time_zone", string>>;

/** A dashboard's range, in the viewer's zone. Ends that make no range are left out, and `problem` says why. */
export async function readChartRange({
  range,
  from,
  to,
}: Query): Promise<{ query: Query; problem?: string }> {
  const preset = { range, time_zone: (await cookies()).get(TIME_ZONE_COOKIE)?.value };
  try {
    resolveChartRange(parseInput(chartRangeSchema, { from, to }), currentServices().now());
    return { query: { ...preset, from, to } };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { query: preset, problem: error.message };
  }
}
