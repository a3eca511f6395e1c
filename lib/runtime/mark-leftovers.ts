import type { Frame } from "./frame";

/** An output's sensitive values are known only once the run ends, when it may have remembered or filed them already. */
export async function markLeftovers({
  services,
  callId,
  memory,
  sensitive,
  unmarkedArtifacts,
}: Frame): Promise<void> {
  try {
    await memory.markLate(sensitive);
    if (!unmarkedArtifacts) return;
    await services.db.artifact.updateMany({
      where: { id: { in: unmarkedArtifacts } },
      data: { sensitive: true },
    });
  } catch (error) {
    // The call has happened, so its answer must reach the caller whatever becomes of this.
    services.log.error({ err: error, call_id: callId }, "Cannot mark what a call stored as sensitive");
  }
}
