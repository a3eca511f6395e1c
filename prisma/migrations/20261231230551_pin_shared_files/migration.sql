-- Versions ran with whatever this setting held. The next start gives each the files that it uses, and removes the copy.
INSERT INTO "settings" ("key", "value")
SELECT 'shared_files_to_pin', "value" FROM "settings" WHERE "key" = 'shared_files';
