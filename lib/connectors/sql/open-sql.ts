import { type OpenClient, readOnly } from "@/lib/connectors/connector";
import { sqlAction } from "@/lib/skills/actions/sql";
import { readParams } from "@/lib/skills/steps/read-params";
import { bindFiles } from "./bind-files";
import { checkStatement } from "./check-statement";
import { DESCRIBE_LOGIN, describeLogin } from "./describe-login";
import { embeddedDatabase } from "./embedded-database";
import { explainSqlError } from "./explain-sql-error";
import { runStatement, type SqlAnswer, type Statement } from "./run-statement";
import { serverDatabase } from "./server-database";
import type { SqlSettings } from "./settings";

export const openSql: OpenClient<SqlSettings> = (settings, { name, platform }) => {
  const database = settings.url
    ? serverDatabase(settings.url, platform.log)
    : embeddedDatabase(platform, name, settings.seed);

  const run = (statement: Statement, signal: AbortSignal): Promise<SqlAnswer> =>
    runStatement(database, statement, signal).catch((error: unknown) => {
      // Until its commit is sent, a write that fails is rolled back.
      throw explainSqlError(error, name).with({ unchanged: true });
    });

  return {
    prepare: (params, effect) => {
      const { query, values } = readParams(sqlAction.schema, params, "sql");
      const reads = effect === "read";
      if (!reads && settings.read_only) throw readOnly(name);
      checkStatement(query, reads);
      return async ({ signal, noteTaken, readArtifact }) =>
        run(
          {
            query,
            values: await bindFiles(values ?? [], readArtifact),
            reads,
            rowLimit: settings.row_limit,
            beforeCommit: noteTaken,
          },
          signal,
        );
    },
    test: async (signal) => {
      const { rows } = await run({ query: DESCRIBE_LOGIN, values: [], reads: true, rowLimit: 1 }, signal);
      return describeLogin(rows[0] ?? {}, settings.read_only);
    },
    close: database.close,
    erase: database.erase,
  };
};
