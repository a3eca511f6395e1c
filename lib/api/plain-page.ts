import escapeHtml from "escape-html";
import type { Answer } from "./problem";

const STYLE =
  "color-scheme:light dark;font:15px/1.5 system-ui,sans-serif;max-width:30rem;margin:20vh auto;padding:0 1.5rem;overflow-wrap:anywhere";

/** Answers a browser with a few words. The console may not be running. */
export function plainPage(answer: Omit<Answer, "body">, title: string, text: string): void {
  answer.headers["content-type"] = "text/html; charset=utf-8";
  answer.headers["content-security-policy"] =
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
  answer.page = `<!doctype html><html lang="en" style="${STYLE}"><meta name="viewport" content="width=device-width"><title>${escapeHtml(title)} · Skillyard</title><main><h1 style="font-size:1.25rem">${escapeHtml(title)}</h1><p>${escapeHtml(text)}</p></main></html>`;
}
