-- CreateTable
CREATE TABLE "repositories" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "is_local" BOOLEAN NOT NULL,
    "commit" TEXT,
    "committed_at" TIMESTAMPTZ(3),
    "ancestors" TEXT[],

    CONSTRAINT "repositories_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "managed_things" (
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "repository_id" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "url" TEXT,
    "commit" TEXT,
    "uncommitted" BOOLEAN NOT NULL,
    "baseline" TEXT NOT NULL,
    "sealed_files" TEXT NOT NULL,
    "is_pruned" BOOLEAN NOT NULL DEFAULT false,
    "applied_by" TEXT NOT NULL,
    "applied_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "managed_things_pkey" PRIMARY KEY ("kind","key")
);

-- CreateIndex
CREATE INDEX "managed_things_repository_id_idx" ON "managed_things"("repository_id");

-- AddForeignKey
ALTER TABLE "managed_things" ADD CONSTRAINT "managed_things_repository_id_fkey" FOREIGN KEY ("repository_id") REFERENCES "repositories"("id") ON DELETE CASCADE ON UPDATE CASCADE;
