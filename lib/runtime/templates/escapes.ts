import escapeHtml from "escape-html";
import { writeJson } from "@/lib/platform/exact-json";
import { Failure } from "@/lib/platform/failure";
import { say, sayAt } from "@/lib/platform/message";
import type { Expression } from "@/lib/skills/templates/parse-template";
import { asText, type Escape } from "./render";

function unusableInPath({ path, source }: Expression): Failure {
  const message = say("argument.unusable_in_path");
  if (path?.[0] !== "input") return new Failure("business", "template.unusable_in_path", { source, message });
  const field = path.slice(1).join(".");
  return new Failure("invalid_arguments", "call.invalid_arguments", {
    problems: `${field}: ${message.message}`,
    fields: [sayAt(field, message)],
  });
}

export const inForm: Escape = (value) => encodeURIComponent(asText(value).toWellFormed());

/** An empty or dot segment would address another resource, and no encoding prevents that. */
export function inPath(): Escape {
  let hasQuery = false;
  let tail = "";
  return (value, added, expression) => {
    hasQuery ||= added.includes("?");
    tail = (tail + added.slice(-2)).slice(-2);
    const text = [value]
      .flat()
      .map((item) => inForm(item, added, expression))
      .join(",");
    if (/^\.{0,2}$/.test(text) && !hasQuery && /\/\.?$|^$/.test(tail)) throw unusableInPath(expression);
    return text;
  };
}

/** A URL that starts with an expression takes its address from it. Outbound decides whether it may go there. */
export function inUrl(): Escape {
  const inRest = inPath();
  let hasBegun = false;
  return (value, added, expression) => {
    hasBegun ||= added !== "";
    return hasBegun ? inRest(value, added, expression) : asText(value);
  };
}

export const inHtml: Escape = (value) => escapeHtml(asText(value));

function inJsonText(): Escape {
  let quotes = 0;
  let openEscape = "";
  return (value, added) => {
    const plain = (openEscape + added).replace(/\\./gs, "");
    openEscape = plain.endsWith("\\") ? "\\" : "";
    quotes += plain.split('"').length - 1;
    return quotes % 2 === 1 ? JSON.stringify(asText(value)).slice(1, -1) : writeJson(value ?? null);
  };
}

export function inBodyOfType(contentType: string): Escape | undefined {
  if (contentType.includes("json")) return inJsonText();
  if (contentType.includes("x-www-form-urlencoded")) return inForm;
  return /xml|html/.test(contentType) ? inHtml : undefined;
}
