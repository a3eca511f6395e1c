-- CreateTable
CREATE TABLE "offer_rollups" (
    "skill" TEXT NOT NULL,
    "hours" SMALLINT NOT NULL,
    "start" TIMESTAMPTZ(3) NOT NULL,
    "agent" TEXT NOT NULL,
    "winner" TEXT NOT NULL,
    "times" INTEGER NOT NULL,

    CONSTRAINT "offer_rollups_pkey" PRIMARY KEY ("skill","hours","start","agent","winner")
);

-- CreateTable
CREATE TABLE "tool_lists" (
    "id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "skills" TEXT[],

    CONSTRAINT "tool_lists_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "listing_rollups" (
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "list_id" TEXT NOT NULL,
    "times" INTEGER NOT NULL,

    CONSTRAINT "listing_rollups_pkey" PRIMARY KEY ("hour","list_id")
);

-- CreateIndex
CREATE INDEX "offer_rollups_hours_start_idx" ON "offer_rollups"("hours", "start");

-- CreateIndex
CREATE INDEX "listing_rollups_list_id_idx" ON "listing_rollups"("list_id");

-- AddForeignKey
ALTER TABLE "listing_rollups" ADD CONSTRAINT "listing_rollups_list_id_fkey" FOREIGN KEY ("list_id") REFERENCES "tool_lists"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Count the searches that are already stored.
INSERT INTO "offer_rollups" ("skill", "hours", "start", "agent", "winner", "times")
SELECT skill, hours, date_bin(hours * interval '1 hour', at, 'epoch'), agent, winner, count(*)
FROM searches, unnest(offered) AS skill, (VALUES (1), (24)) AS spans(hours), LATERAL (
  SELECT '' UNION SELECT unnest(CASE WHEN skill = ANY (chosen) THEN ARRAY[skill] ELSE chosen END)
) AS winners(winner)
GROUP BY 1, 2, 3, 4, 5;
