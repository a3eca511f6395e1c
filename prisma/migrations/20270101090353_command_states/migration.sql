-- CreateTable
CREATE TABLE "command_states" (
    "connection_id" UUID NOT NULL,
    "replica" UUID NOT NULL,
    "sealed" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "command_states_pkey" PRIMARY KEY ("connection_id","replica")
);

-- AddForeignKey
ALTER TABLE "command_states" ADD CONSTRAINT "command_states_connection_id_fkey" FOREIGN KEY ("connection_id") REFERENCES "connections"("id") ON DELETE CASCADE ON UPDATE CASCADE;
