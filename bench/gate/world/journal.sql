-- Follows a seed. It notes every row that changes, and can put the tables back as they were seeded.
CREATE SCHEMA bench;
CREATE TABLE bench.journal (entry jsonb);

CREATE FUNCTION bench.note() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO bench.journal VALUES (jsonb_build_object('table', TG_TABLE_NAME, 'old', to_jsonb(OLD), 'new', to_jsonb(NEW)));
  RETURN NULL;
END $$;

CREATE VIEW bench.seeded AS
SELECT relname AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' ORDER BY oid;

DO $$
DECLARE seeded text;
BEGIN
  FOR seeded IN SELECT name FROM bench.seeded LOOP
    EXECUTE format('CREATE TABLE bench.%1$I AS TABLE public.%1$I', seeded);
    EXECUTE format('CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON public.%I FOR EACH ROW EXECUTE FUNCTION bench.note()', seeded);
  END LOOP;
END $$;

CREATE FUNCTION bench.reset() RETURNS void LANGUAGE plpgsql AS $$
DECLARE seeded text; counted record;
BEGIN
  EXECUTE (SELECT 'TRUNCATE ' || string_agg(format('public.%I', name), ', ') FROM bench.seeded);
  FOR seeded IN SELECT name FROM bench.seeded LOOP
    EXECUTE format('INSERT INTO public.%1$I OVERRIDING SYSTEM VALUE TABLE bench.%1$I', seeded);
  END LOOP;
  FOR counted IN SELECT table_name, column_name FROM information_schema.columns WHERE is_identity = 'YES' LOOP
    EXECUTE format('SELECT setval(pg_get_serial_sequence(%1$L, %2$L), max(%2$I)) FROM public.%1$I', counted.table_name, counted.column_name);
  END LOOP;
  TRUNCATE bench.journal;
END $$;

CREATE FUNCTION bench.drain() RETURNS SETOF jsonb LANGUAGE sql AS 'DELETE FROM bench.journal RETURNING entry';
