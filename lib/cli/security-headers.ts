import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

type Options = { isHttps: boolean; isDevelopment: boolean };

const FIXED = {
  "x-content-type-options": "nosniff",
  // The set-up link carries its token in the address, which no other site may see.
  "referrer-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=()",
};

const ARTIFACT_PREVIEW = /^\/calls\/[\w-]+\/artifacts\/[\w-]+\/preview(\?|$)/;

/** It has no origin and can load nothing, so its own scripts may run. */
const PREVIEW_POLICY = [
  "sandbox allow-scripts",
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "font-src data:",
  "media-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
];

/** Only Skillyard's own scripts run, and a page can reach no other host. */
function consolePolicy(nonce: string, isDevelopment: boolean): string[] {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${isDevelopment ? " 'unsafe-eval'" : ""}`,
    // The code editor, menus and charts position themselves with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'self'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
}

export function secureResponse(
  request: IncomingMessage,
  response: ServerResponse,
  { isHttps, isDevelopment }: Options,
): void {
  const nonce = randomBytes(16).toString("base64");
  const isPreview = ARTIFACT_PREVIEW.test(request.url ?? "");
  const policy = (isPreview ? PREVIEW_POLICY : consolePolicy(nonce, isDevelopment)).join("; ");
  // Next takes the nonce for its scripts from the request.
  Object.assign(request.headers, { "content-security-policy": policy, "x-nonce": nonce });
  const own = { "content-security-policy": policy, "x-frame-options": isPreview ? "SAMEORIGIN" : "DENY" };
  response.setHeaders(new Map(Object.entries({ ...FIXED, ...own })));
  if (isHttps) response.setHeader("strict-transport-security", "max-age=31536000");
}
