-- CreateTable
CREATE TABLE "folder_sightings" (
    "path" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "is_newest" BOOLEAN NOT NULL,
    "declared" TEXT,

    CONSTRAINT "folder_sightings_pkey" PRIMARY KEY ("path","digest")
);

-- CreateTable
CREATE TABLE "folder_replicas" (
    "id" UUID NOT NULL,
    "paths" TEXT[],
    "older" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "folder_replicas_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "shared_updates" (
    "skill" TEXT NOT NULL,
    "pins" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "messages" TEXT[],
    "published_at" TIMESTAMPTZ(3),

    CONSTRAINT "shared_updates_pkey" PRIMARY KEY ("skill")
);

-- The files that were loaded last are the newest so far.
INSERT INTO "folder_sightings" ("path", "digest", "is_newest")
SELECT "path", "digest", true FROM "skill_folders" WHERE "outcome" <> 'broken';
