import pg from "pg";
import { Failure, messageOf } from "@/lib/platform/failure";
import { codeOf } from "@/lib/platform/startup-error";
import { shorten } from "@/lib/platform/text";
import { wouldWrite } from "./check-statement";
import { tlsAdvice } from "./postgres-tls";

/** By SQLSTATE: lost connections, deadlocks, exhausted resources, shutdowns and faults of the server's own. */
const PASSING = /^(08(?!P01)|40|53|57|58|XX)/;
const BAD_LOGIN = /^(28|3D)/;
const READ_ONLY = "25006";

export function explainSqlError(error: unknown, name: string): Failure {
  if (error instanceof Failure) return error;
  const label = `The database "${name}"`;
  const detail = messageOf(error);
  if (!(error instanceof pg.DatabaseError)) {
    const advice = tlsAdvice(detail);
    if (advice)
      return new Failure("upstream", `${label} offers no TLS that can be trusted. ${advice}`, { detail });
    const code = codeOf(error);
    const message = `${label} cannot be reached${code ? ` (${code})` : ""}. Check that it is running, and its address and login under Connections.`;
    return new Failure("upstream", message, { detail, transient: true });
  }
  const { code = "", hint } = error;
  const said = shorten(detail, 500);
  if (code === READ_ONLY) return wouldWrite();
  if (PASSING.test(code)) return new Failure("upstream", `${label} failed: ${said}.`, { transient: true });
  if (BAD_LOGIN.test(code)) {
    const message = `${label} refused the login. Check its user, password and database name under Connections.`;
    return new Failure("upstream", message, { detail });
  }
  if (error.routine === "exec_parse_message") {
    return new Failure("business", "The query holds several statements. Send one at a time.");
  }
  // Whoever wrote the statement, a model included, needs Postgres's own words to correct it.
  return new Failure("business", `${label} refused the statement: ${said}.${hint ? ` ${hint}` : ""}`, {
    detail: error.detail,
  });
}
