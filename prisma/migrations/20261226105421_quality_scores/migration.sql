-- CreateTable
CREATE TABLE "quality_scores" (
    "skill_id" UUID NOT NULL,
    "version" TEXT,
    "trigger" INTEGER,
    "correctness" INTEGER,
    "recoverability" INTEGER,
    "context" INTEGER,
    "lowest" INTEGER,
    "summary" TEXT,
    "computed_at" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL,
    "changed_at" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "quality_scores_pkey" PRIMARY KEY ("skill_id")
);

-- CreateTable
CREATE TABLE "test_runs" (
    "version_id" UUID NOT NULL,
    "outcomes" TEXT NOT NULL,
    "ran_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "test_runs_pkey" PRIMARY KEY ("version_id")
);

-- AddForeignKey
ALTER TABLE "quality_scores" ADD CONSTRAINT "quality_scores_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "test_runs" ADD CONSTRAINT "test_runs_version_id_fkey" FOREIGN KEY ("version_id") REFERENCES "skill_versions"("id") ON DELETE CASCADE ON UPDATE CASCADE;
