import { bundleCommand, bundleWorkers } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";
import { emptyFolder } from "@/tooling/empty-folder";
import { templateDataFolder } from "@/tooling/scratch-data-folder";
import { COMMAND_NAME } from "./command";

export default async function setUp(): Promise<() => Promise<void>> {
  await generateClient();
  await bundleWorkers();
  await bundleCommand(COMMAND_NAME);
  await templateDataFolder();
  // A worker is ended without notice, and cannot remove its own database.
  const folder = await emptyFolder();
  process.env.TEST_SHARED_DATABASES = folder.path;
  return folder.remove;
}
