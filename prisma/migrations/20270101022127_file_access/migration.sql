-- CreateTable
CREATE TABLE "file_access" (
    "skill_id" UUID NOT NULL,
    "way" TEXT NOT NULL,
    "reading" TEXT NOT NULL,
    "read_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "file_access_pkey" PRIMARY KEY ("skill_id","way")
);

-- CreateTable
CREATE TABLE "moved_skills" (
    "skill_id" UUID NOT NULL,
    "digest" TEXT NOT NULL,
    "moved_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "moved_skills_pkey" PRIMARY KEY ("skill_id")
);

-- AddForeignKey
ALTER TABLE "file_access" ADD CONSTRAINT "file_access_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "moved_skills" ADD CONSTRAINT "moved_skills_skill_id_fkey" FOREIGN KEY ("skill_id") REFERENCES "skills"("id") ON DELETE CASCADE ON UPDATE CASCADE;
