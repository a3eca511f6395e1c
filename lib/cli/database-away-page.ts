import type { ServerResponse } from "node:http";
import { databaseAway } from "@/lib/platform/refusal";

/** Every page of the console needs the database, so this one stands alone. */
const page = (message: string): string => `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Unavailable · Skillyard</title>
<main style="display:grid;place-content:center;min-height:90vh;padding:0 1rem;text-align:center;font:14px system-ui">
<h1 style="font-size:1rem;margin:0">${message}</h1>
<p>This page loads again by itself.</p>
</main>`;

export function sendDatabaseAwayPage(response: ServerResponse, isDiskFull: boolean): void {
  response.writeHead(503, { "content-type": "text/html; charset=utf-8", "retry-after": "2", refresh: "2" });
  response.end(page(databaseAway(isDiskFull).message));
}
