import pg from "pg";
import { Failure, messageOf } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { codeOf } from "@/lib/platform/startup-error";
import { wouldWrite } from "./check-statement";
import { tlsAdvice } from "./postgres-tls";

/** By SQLSTATE: lost connections, deadlocks, exhausted resources, shutdowns and faults of the server's own. */
const PASSING = /^(08(?!P01)|40|53|57|58|XX)/;
const BAD_LOGIN = /^(28|3D)/;
const READ_ONLY = "25006";

export function explainSqlError(error: unknown, name: string): Failure {
  if (error instanceof Failure) return error;
  const label = inWords("subject.database", { name });
  const detail = messageOf(error);
  if (!(error instanceof pg.DatabaseError)) {
    const advice = tlsAdvice(detail);
    if (advice) return new Failure("upstream", "sql.untrusted_tls", { label, advice, detail });
    const code = codeOf(error);
    return new Failure("upstream", "sql.unreachable", {
      label,
      hasCode: Boolean(code),
      code,
      detail,
      transient: true,
    });
  }
  const { code = "", hint } = error;
  const said = shorten(detail, 500);
  if (code === READ_ONLY) return wouldWrite();
  if (PASSING.test(code)) return new Failure("upstream", "sql.failed", { label, said, transient: true });
  if (BAD_LOGIN.test(code)) {
    return new Failure("upstream", "sql.login_refused", { label, detail });
  }
  if (error.routine === "exec_parse_message") {
    return new Failure("business", "sql.several_statements");
  }
  // Whoever wrote the statement, a model included, needs Postgres's own words to correct it.
  return new Failure("business", "sql.refused", {
    label,
    said,
    hasHint: Boolean(hint),
    hint,
    detail: error.detail,
  });
}
