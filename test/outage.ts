const TABLES = ["calls", "claims", "leases", "sealed_values", "conversation_skills"];

/** Gives the switch that makes the database refuse to store anything of a call or a chat. */
export async function prepareOutage(server) {
  const triggers = TABLES.map(
    (table) =>
      `CREATE TRIGGER refuse BEFORE INSERT OR UPDATE OR DELETE ON ${table} FOR EACH ROW EXECUTE FUNCTION refuse()`,
  );
  await server.services.pool.query(`
    CREATE TABLE test_outage AS SELECT false AS is_on;
    CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      -- A server can still start.
      IF (SELECT is_on FROM test_outage) AND to_jsonb(NEW) ->> 'scope' IS DISTINCT FROM 'installation' THEN
        RAISE 'The database is read-only' USING ERRCODE = '25006';
      END IF;
      RETURN coalesce(NEW, OLD);
    END $$;
    ${triggers.join(";")}`);
  return (isOn) => server.services.pool.query("UPDATE test_outage SET is_on = $1", [isOn]);
}
