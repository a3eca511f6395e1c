import type { Format } from "ajv";
import ajvFormats, { type FormatName } from "ajv-formats";
import { parseUrl } from "@/lib/skills/parse-url";
import { testInTime } from "./checking";

const LONGEST_UNTIMED = 256;

/** The formats that are checked, in words for a model. Any other format is only a note. */
export const FORMAT_HINTS = new Map([
  ["date", "a real calendar date as YYYY-MM-DD"],
  ["date-time", "a real date and time as YYYY-MM-DDThh:mm:ss, ending in Z or an offset such as +02:00"],
  ["time", "a time as hh:mm:ss"],
  ["duration", "an ISO 8601 duration such as PT1H30M"],
  ["email", "an email address"],
  ["hostname", "a host name"],
  ["ipv4", "an IPv4 address"],
  ["ipv6", "an IPv6 address"],
  ["uri", "an absolute URI, with its scheme"],
  ["url", "an absolute URL, with its scheme"],
  ["uri-reference", "a URI or a relative reference"],
  ["uuid", "a UUID"],
  ["json-pointer", "a JSON Pointer"],
]);

function testOf(name: string): (text: string) => boolean {
  // The library's `url` refuses intranet hosts, and its `time` refuses a time with no offset.
  if (name === "url") return (text: string): boolean => !/\s/.test(text) && parseUrl(text) !== null;
  const format = ajvFormats.get(name === "time" ? "iso-time" : (name as FormatName));
  const rule = typeof format === "object" && "validate" in format ? format.validate : format;
  if (rule instanceof RegExp) return (text: string): boolean => rule.test(text);
  return rule as (text: string) => boolean;
}

export const FORMATS: Record<string, Format> = {
  int32: ajvFormats.get("int32"),
  ...Object.fromEntries(
    [...FORMAT_HINTS.keys()].map((name) => {
      const test = testOf(name);
      return [
        name,
        (text: string): boolean =>
          testInTime(() => test(text), text.length <= LONGEST_UNTIMED ? text.length : undefined),
      ];
    }),
  ),
};
