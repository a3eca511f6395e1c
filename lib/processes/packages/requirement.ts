import { type Message, say } from "@/lib/platform/message";
import { isMarker } from "./marker";

/** `text` is PEP 508, spelt one way. With `hashes`, no other file will do. */
export type Requirement = { name: string; text: string; hashes: string[] };

const NAME = "[A-Za-z0-9](?:[\\w.-]*[A-Za-z0-9])?";
const CLAUSE = "(?:===?|~=|!=|<=?|>=?)[\\w.*+!-]+";
const SHAPE = new RegExp(
  `^(${NAME})(?:\\[((?:${NAME},?)?(?:,${NAME})*)\\])?\\(?(${CLAUSE}(?:,${CLAUSE})*)?,?\\)?$`,
);
const ELSEWHERE = /[@/\\]|^\.|^\w+:|\.(whl|zip|tgz|tbz|txz|tlz|tar(\.\w+)?)(\[.*)?$/i;
const MAX_LENGTH = 400;

export function normalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** A package by name, or the reason why this is not one. The reason never repeats an address, which may hold a password. */
export function readRequirement(given: string, hashes: string[] = []): Requirement | Message {
  const [head = "", ...rest] = given.split(";");
  if (ELSEWHERE.test(head.trim())) return say("packages.not_by_name");
  const marker = rest.join(";").replaceAll("'", '"').replace(/\s+/g, " ").trim();
  const packed = head.length > MAX_LENGTH ? "" : head.trim().replace(/\s*([[\](),<>=!~])\s*/g, "$1");
  const [, written, extras, versions] = SHAPE.exec(packed) ?? [];
  if (!written || (marker && !isMarker(marker))) return say("packages.bad_requirement");
  const name = normalName(written);
  const sorted = (list = ""): string => list.split(",").filter(Boolean).sort().join();
  const text = `${name}${extras ? `[${sorted(extras.toLowerCase())}]` : ""}${sorted(versions)}`;
  return { name, text: marker ? `${text}; ${marker}` : text, hashes };
}
