import { bundleCommand, bundleWorkers } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";
import { templateDataFolder } from "@/tooling/scratch-data-folder";
import { COMMAND_NAME } from "./command";

export default async function setUp(): Promise<void> {
  await generateClient();
  await bundleWorkers();
  await bundleCommand(COMMAND_NAME);
  await templateDataFolder();
}
