import { Failure } from "@/lib/platform/failure";
import type { JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";

export const DESCRIBE_LOGIN = `
  SELECT split_part(current_setting('server_version'), ' ', 1) AS version, count(*) AS tables,
    NOT pg_is_in_recovery() AND NOT current_setting('default_transaction_read_only')::boolean AND (
      count(*) FILTER (WHERE has_table_privilege(c.oid, 'DELETE') OR has_any_column_privilege(c.oid, 'INSERT, UPDATE')) > 0
      OR count(*) = 0) AS writes
  FROM information_schema.tables
  JOIN pg_catalog.pg_namespace n ON n.nspname = table_schema
  JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relname = table_name
  WHERE table_schema NOT IN ('pg_catalog', 'information_schema')`;

/** What a connection's test says, from the row of `DESCRIBE_LOGIN`. */
export function describeLogin({ version, tables, writes }: JsonObject, isReadOnly: boolean): string {
  const found = inWords("subject.sql_login", { version, tables: Number(tables) });
  if (isReadOnly || writes) return found;
  throw new Failure("upstream", "sql.cannot_write", { found });
}
