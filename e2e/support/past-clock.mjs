// Preloaded into a server, it sets the clock back by as many days as the file that CLOCK_FILE names holds.
import { readFileSync } from "node:fs";

const behindMs = Number(readFileSync(process.env.CLOCK_FILE ?? "", "utf8")) * 86_400_000;

if (behindMs > 0) {
  const RealDate = Date;
  const now = () => RealDate.now() - behindMs;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, given, derived) =>
      Reflect.construct(target, given.length > 0 ? given : [now()], derived),
    get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
  });
}
