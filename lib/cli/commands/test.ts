import { type Command, Option } from "commander";
import { isPath } from "@/lib/cli/local/is-path";
import type { TestedSkill } from "@/lib/cli/local/test-folders";
import { connect, type Server, type ServerOptions } from "@/lib/cli/remote/connect";
import { fetchSkill, notesOn } from "@/lib/cli/remote/fetch-skill";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Output, Report } from "@/lib/cli/terminal/output";
import { pluralize } from "@/lib/platform/pluralize";
import type { SkillDocument } from "@/lib/skills/document";

type Options = ServerOptions & { remote?: true; connections?: string };

async function testOn(
  server: Server,
  document: SkillDocument,
): Promise<Pick<TestedSkill, "errors" | "results">> {
  try {
    const { results } = await server.ask<Pick<TestedSkill, "results">>("POST", "/test-runs", {
      body: { document },
    });
    return { errors: [], results };
  } catch (error) {
    if (error instanceof CommandError && error.exitCode === EXIT.failed)
      return { errors: [error.message], results: [] };
    throw error;
  }
}

async function testOne(source: string, options: Options): Promise<TestedSkill[]> {
  if (isPath(source, options)) {
    const server = options.remote && (await connect(options));
    const { testFolders } = await import("@/lib/cli/local/test-folders");
    const onServer = server && ((document: SkillDocument) => testOn(server, document));
    return testFolders(source, { connections: options.connections, onServer });
  }
  if (options.connections)
    throw new CommandError(EXIT.usage, "--connections is for a folder. A server's skill uses the server's.");
  const server = await connect(options, "To test a folder with no server, give its path.");
  const document = await fetchSkill(server, source);
  return [{ source, name: document.name, notes: notesOn(document), ...(await testOn(server, document)) }];
}

function describe({ source, errors, results, notes = [] }: TestedSkill): string[] {
  return [
    errors.length + results.length === 0 ? `${source} has no tests` : source,
    ...notes.map((note) => `  note  ${note}`),
    ...errors.map((message) => `  FAIL  ${message}`),
    ...results.flatMap(({ name, passed, message, trace }) => {
      const why = [message, ...(trace.error?.detail?.trimEnd().split("\n") ?? [])];
      return passed ? `  ok    ${name}` : [`  FAIL  ${name}`, ...why.map((line) => `        ${line}`)];
    }),
  ];
}

async function test(sources: string[], options: Options): Promise<Report> {
  const skills: TestedSkill[] = [];
  for (const source of sources) skills.push(...(await testOne(source, options)));
  const results = skills.flatMap((skill) => skill.results);
  const passed = results.filter((result) => result.passed).length;
  const failed = results.length - passed;
  const broken = skills.filter(({ errors }) => errors.length > 0).length;
  if (results.length + broken === 0)
    throw new CommandError(
      EXIT.failed,
      `No test was found in ${sources.join(", ")}. Add some under "tests".`,
    );
  const ok = failed + broken === 0;
  const unrun = broken > 0 ? `, and ${pluralize(broken, "skill")} could not be tested` : "";
  return {
    ok,
    value: { ok, passed, failed, broken, skills },
    lines: [...skills.flatMap(describe), `${passed} passed, ${failed} failed${unrun}.`],
  };
}

export function addTest(program: Command, output: Output): void {
  program
    .command("test")
    .description("Run skills' own tests, with writes held back")
    .argument(
      "[skills...]",
      "Paths of folders or Python files, or NAME, NAME@VERSION or NAME@CHANNEL on the server",
      ["."],
    )
    .option(
      "--connections <path>",
      "For a folder: JSON with each connection's settings by name, or a folder with _connections",
    )
    .addOption(
      new Option("--remote", "Test folders on the server, with its connections. Nothing is saved").conflicts(
        "connections",
      ),
    )
    .action(async (sources: string[], _options, command: Command) =>
      output.report(await test(sources, command.optsWithGlobals())),
    );
}
