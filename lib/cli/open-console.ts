import type { RequestListener } from "node:http";
import { messageOf } from "@/lib/platform/failure";
import type { Platform } from "@/lib/platform/platform";
import { StartupError } from "@/lib/platform/startup-error";
import { sendDatabaseAwayPage } from "./database-away-page";
import type { Listener } from "./listen";
import { secureResponse } from "./security-headers";

export type ConsoleMode = "production" | "development" | "none";

export type Console = { handle: RequestListener; close(): Promise<void> };

const NO_CONSOLE: Console = {
  handle: (_request, response) => response.writeHead(404).end(),
  close: () => Promise.resolve(),
};

/** Next, serving the pages in app/. */
export async function openConsole(
  mode: ConsoleMode,
  { config, log, isDatabaseAway, isDiskFull }: Platform,
  listener: Listener,
): Promise<Console> {
  if (mode === "none") return NO_CONSOLE;
  // React and next-auth read these as they load, so Next is imported afterwards.
  Object.assign(process.env, {
    NODE_ENV: mode,
    NEXT_TELEMETRY_DISABLED: "1",
    NEXTAUTH_URL: config.publicUrl ?? listener.url,
  });
  const { default: next } = await import("next");
  const app = next({
    dev: mode === "development",
    dir: config.appRoot,
    hostname: new URL(listener.url).hostname,
    port: listener.port,
    httpServer: listener.server,
  });
  try {
    await app.prepare();
  } catch (error) {
    const [reason] = messageOf(error).split(/\.\s|\n/);
    throw new StartupError(`Cannot open the console: ${reason}. "npm start" builds it first.`);
  }
  const render = app.getRequestHandler();
  return {
    handle(request, response): void {
      secureResponse(request, response, {
        isHttps: /^https:/.test(config.publicUrl ?? ""),
        isDevelopment: mode === "development",
      });
      if (isDatabaseAway()) {
        sendDatabaseAwayPage(response, isDiskFull());
        return;
      }
      // A layout is not told its address, and needs it to come back there after signing in.
      request.headers["x-skillyard-path"] = request.url;
      // Next then fills in the socket's own address, which sign-in attempts are counted by.
      if (!config.trustProxy) delete request.headers["x-forwarded-for"];
      render(request, response).catch((error: unknown) => {
        log.error({ err: error }, "The console could not answer a request");
        if (!response.headersSent) response.writeHead(500);
        response.end();
      });
    },
    close: () => app.close(),
  };
}
