import { bundleCommand, bundleWorkers } from "@/scripts/build/bundle";
import { generateClient } from "@/scripts/build/generate-client";
import { templateDataFolder } from "@/scripts/database/scratch-data-folder";
import { COMMAND_NAME } from "./command";

export default async function setUp(): Promise<void> {
  await generateClient();
  await bundleWorkers();
  await bundleCommand(COMMAND_NAME);
  await templateDataFolder();
}
