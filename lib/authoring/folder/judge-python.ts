import { compilePython } from "@/lib/authoring/checks/compile-python";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import type { Verdict } from "./judge-skill";

const OF_PYTHON_ITSELF = "entry: ";

/** Adds what Python says of the code. A skill waits while there is no Python to ask. */
export async function judgePython(
  services: RuntimeServices,
  document: SkillDocument,
  verdict: Verdict,
): Promise<Verdict> {
  const problems = verdict.outcome === "refused" ? [] : await compilePython(services, document);
  if (problems.length === 0) return verdict;
  const onlyWaits = verdict.outcome !== "failing" && problems.every(({ path }) => path === "entry");
  const messages = [...problems.map(({ path, message }) => `${path}: ${message}`), ...verdict.messages];
  return { outcome: onlyWaits ? "waiting" : "failing", messages };
}

/** Nothing announces that Python has been installed, so these folders are looked at again and again. */
export async function someWaitForPython({ db }: RuntimeServices): Promise<boolean> {
  const rows = await db.skillFolder.findMany({ where: { outcome: "waiting" }, select: { messages: true } });
  return rows.some(({ messages }) => messages.some((message) => message.startsWith(OF_PYTHON_ITSELF)));
}
