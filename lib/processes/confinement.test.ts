import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { pythonFile } from "@/lib/platform/paths";
import { emptyFolder } from "@/tooling/empty-folder";
import { Box } from "./box";
import { Confinement } from "./confinement";
import { around, realPaths, SYSTEM_PATHS } from "./grants";
import { PROCESS_LIMITS } from "./limits";

const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;
const SYSTEM_PYTHON = "/usr/bin/python3";

const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));

async function scratchFolder() {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

/** Prints how each of these Python expressions ends: `ok`, or the name of its error number. */
const attempts = (expressions) => `
import ctypes, errno, fcntl, json, mmap, os, resource, signal, socket, sys
libc = ctypes.CDLL(None, use_errno=True)
def call(name, *args):
    if getattr(libc, name)(*args) < 0: raise OSError(ctypes.get_errno(), name)
def attempt(source):
    try: eval(source)
    except OSError as error: return errno.errorcode[error.errno]
    return "ok"
print(json.dumps({source: attempt(source) for source in ${JSON.stringify(expressions)}}))`;

const asServer = async () => {
  const confinement = new Confinement(loadConfig({}));
  const { path } = await confinement.python();
  return { python: path, open: () => confinement.open(), own: () => {}, close: () => confinement.close() };
};

/** The weakest setting that users have: no root, and the first Landlock, which knows neither signals nor truncation. */
const asOrdinaryUser = async () => {
  const folder = await emptyFolder();
  chmodSync(folder.path, 0o755);
  cpSync(pythonFile(""), join(folder.path, "python"), { recursive: true });
  const start = `import sys; sys.path.insert(0, "${folder.path}/python"); from _skillyard import landlock; landlock.version = lambda: 1; import run_warden`;
  const drop = isRoot ? `setpriv --reuid ${NOBODY} --regid ${NOBODY} --clear-groups` : "";
  const path = join(folder.path, "warden");
  writeFileSync(path, `#!/bin/sh\nexec ${drop} ${SYSTEM_PYTHON} -I -S -B -c '${start}'\n`, { mode: 0o755 });
  const own = (...paths) => isRoot && paths.map((each) => chownSync(each, NOBODY, NOBODY));
  const ground = { python: { path }, system: realPaths(SYSTEM_PATHS), hidden: [], limits: PROCESS_LIMITS };
  const open = async () => {
    const box = await Box.open(ground, () => {});
    own(box.folder, box.files, box.scratch);
    return box;
  };
  return { python: SYSTEM_PYTHON, open, own, close: folder.remove };
};

describe.runIf(process.platform === "linux").each([
  ["as the server's user", asServer, true],
  ["with no root and the first Landlock", asOrdinaryUser, existsSync(SYSTEM_PYTHON)],
])("%s", (_name, setUp, canRun) => {
  const it = test.runIf(canRun);
  let world: Awaited<ReturnType<typeof setUp>>;
  beforeAll(async () => {
    world = canRun && (await setUp());
  });
  afterAll(() => world?.close?.());

  async function start(command, launch = {}) {
    const box = await world.open();
    onTestFinished(() => box.close());
    return { box, program: box.start({ command, ...launch }) };
  }

  async function run(command, launch) {
    const { box, program } = await start(command, launch);
    program.stdin.end("from the server");
    const [stdout, stderr, ending] = await Promise.all([
      text(program.stdout),
      text(program.stderr),
      program.ended,
    ]);
    return { box, stdout, stderr, ...ending };
  }

  const shell = (script, launch) => run(["sh", "-c", script], launch);
  const python = (source, launch) => run([world.python, "-I", "-S", "-c", source], launch);

  async function outcomes(expressions, launch) {
    const { stdout, stderr } = await python(attempts(expressions), launch);
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  }

  async function expectRefused(expressions, launch) {
    const allowed = Object.entries(await outcomes(expressions, launch)).filter(([, how]) => how === "ok");
    expect(allowed).toEqual([]);
  }

  it("runs ordinary shell work in its scratch folder, with none of the server's variables", async () => {
    vi.stubEnv("SKILLYARD_SECRET", "never-shown");
    const { box, stdout, stderr, code } = await shell(
      `cat /dev/stdin; echo warned > /dev/stderr; echo 'echo ran' > a; chmod +x a; ./a; touch -d @86400 a
       cp -p a b; stat -c '%a %Y' b; tar cf t a; tar xf t; sleep 9 & kill $!; env; exit 3`,
    );
    vi.unstubAllEnvs();
    expect({ stderr, code }).toEqual({ stderr: "warned\n", code: 3 });
    expect(stdout).toContain("from the serverran\n755 86400\n");
    expect(stdout).toContain(`HOME=${box.scratch}\n`);
    expect(stdout).not.toContain("never-shown");
    await box.close();
    expect(existsSync(box.folder)).toBe(false);
  });

  it("can neither read nor change a file of the same user's", async () => {
    const folder = await scratchFolder();
    const secret = join(folder, "secret");
    writeFileSync(secret, "kept", { mode: 0o600 });
    world.own(folder, secret);
    const before = statSync(secret);
    await expectRefused([
      `open("${secret}")`,
      `os.listdir("${folder}")`,
      `open("${folder}/new", "w")`,
      `os.remove("${secret}")`,
      `os.rename("${secret}", "taken")`,
      `os.link("${secret}", "taken")`,
      `os.symlink("${secret}", "link") or open("link")`,
      `os.chmod("link", 0o777)`,
      `os.fchmod(os.open("${secret}", os.O_PATH), 0o777)`,
      `os.truncate("link", 0)`,
      `os.utime("link", (0, 0))`,
      `os.setxattr("${secret}", "user.note", b"x")`,
      `call("inotify_init")`,
    ]);
    const { mode, mtimeMs } = statSync(secret);
    expect([readFileSync(secret, "utf8"), mode, mtimeMs]).toEqual(["kept", before.mode, before.mtimeMs]);
  });

  it("only reads what it was given to read", async () => {
    const folder = await scratchFolder();
    const file = join(folder, "page");
    writeFileSync(file, "kept");
    world.own(folder, file);
    const launch = { read: [folder] };
    expect((await shell(`cat ${file}`, launch)).stdout).toBe("kept");
    await expectRefused(
      [
        `open("${file}", "a")`,
        `os.open("${file}", os.O_RDONLY | os.O_TRUNC)`,
        `os.fchmod(os.open("${file}", os.O_RDONLY), 0)`,
        `os.link("${file}", "mine")`,
        `open("../files/new", "w")`,
      ],
      launch,
    );
    expect(readFileSync(file, "utf8")).toBe("kept");
  });

  it("reaches no other process, of its own user or of another box", async () => {
    const other = spawn(
      "sleep",
      ["30"],
      isRoot && setUp === asOrdinaryUser ? { uid: NOBODY, gid: NOBODY } : {},
    );
    onTestFinished(() => void other.kill());
    const { program } = await start(["sh", "-c", "echo $$; exec sleep 30"]);
    const neighbour = Number(String((await once(program.stdout, "data"))[0]));
    await expectRefused([
      `os.listdir("/proc")`,
      ...[other.pid, neighbour].flatMap((pid) => [
        `os.kill(${pid}, signal.SIGKILL)`,
        `open("/proc/${pid}/environ").read()`,
        `open("/proc/${pid}/cmdline").read()`,
        `os.pidfd_open(${pid})`,
        `call("ptrace", 16, ${pid}, 0, 0)`,
        `os.setpriority(os.PRIO_PROCESS, ${pid}, 19)`,
        `resource.prlimit(${pid}, resource.RLIMIT_CPU, (0, 0))`,
        `fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, ${pid})`,
      ]),
      `os.killpg(${neighbour}, signal.SIGKILL)`,
      `os.kill(os.getppid(), 0)`,
      `call("unshare", 0x10000000)`,
    ]);
    expect([isAlive(other.pid), isAlive(neighbour)]).toEqual([true, true]);
  });

  it("has no network, or the relay alone, or addresses and no Unix sockets", async () => {
    const heard = [];
    const listen = async (name, ...where) => {
      const server = createServer((socket) =>
        socket.on("error", () => {}).on("data", () => heard.push(name)),
      );
      await once(server.listen(...where), "listening");
      onTestFinished(() => void server.close());
      return server.address().port;
    };
    const folder = await scratchFolder();
    const path = join(folder, "s");
    await listen("unix", path);
    world.own(folder, path);
    const [relay, other] = [await listen("relay", 0, "127.0.0.1"), await listen("other", 0, "127.0.0.1")];
    const datagrams = createSocket("udp4", () => heard.push("udp"));
    await once(datagrams.bind(0, "127.0.0.1"), "listening");
    onTestFinished(() => void datagrams.close());

    const send = (port) => `socket.create_connection(("127.0.0.1", ${port})).send(b"x")`;
    const never = [
      `socket.socket(socket.AF_UNIX).connect("${path}")`,
      `socket.socketpair(type=socket.SOCK_DGRAM)`,
      `socket.socket().listen()`,
      `socket.socket().sendto(b"x", socket.MSG_FASTOPEN, ("127.0.0.1", ${other}))`,
    ];
    const udp = `socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", ("127.0.0.1", ${datagrams.address().port}))`;
    await expectRefused([...never, udp, send(relay), send(other)], { write: [folder] });
    await expectRefused([...never, udp, send(other)], { network: relay });
    await expectRefused(never, { network: "direct" });
    expect(heard).toEqual([]);

    await outcomes([send(relay)], { network: relay });
    await vi.waitFor(() => expect(heard).toEqual(["relay"]));
    await outcomes([send(other)], { network: "direct" });
    await vi.waitFor(() => expect(heard).toEqual(["relay", "other"]));
  });

  const SMALL = { limits: { memory: 60, disk: 2, files: 50, processes: 5, threads: 20, output: 1 } };
  const THEN_WAIT = "\nimport time; time.sleep(20)";

  it.each([
    ["60 MB of memory", `held = b"x" * 90_000_000${THEN_WAIT}`],
    ["60 MB of memory", `import os; os.fork(); os.fork(); held = b"x" * 25_000_000${THEN_WAIT}`],
    ["2 MB on disk", `open("one", "wb").write(bytes(3_000_000))`],
    ["2 MB on disk", `for n in range(3): open(str(n), "wb").write(bytes(1_000_000))`],
    [
      "2 MB on disk",
      `import tempfile\nfiles = [tempfile.TemporaryFile() for _ in range(3)]\nfor f in files: f.write(bytes(1_000_000))${THEN_WAIT}`,
    ],
    ["50 files", `for n in range(60): open(str(n), "w")`],
    ["5 processes", `import os; os.fork(); os.setsid(); os.fork(); os.setpgid(0, 0); os.fork()${THEN_WAIT}`],
    [
      "20 threads",
      `import threading, time\nfor _ in range(30): threading.Thread(target=time.sleep, args=[20]).start()`,
    ],
    ["printed more than 1 MB", `while True: print("x" * 1000)`],
  ])("is stopped past %s", async (limit, source) => {
    const { failure } = await python(source, SMALL);
    expect(failure).toMatchObject({ kind: "limit", message: expect.stringContaining(limit) });
  });

  it("cannot take shared memory past its limit", async () => {
    expect(
      Object.values(await outcomes(["mmap.mmap(-1, 100_000_000)", "mmap.mmap(-1, 4096)"], SMALL)),
    ).toEqual(["ENOMEM", "ok"]);
  });

  it("leaves no process behind, though one tries to slip away", async () => {
    const { stdout, code } = await shell("setsid nohup sleep 30 >/dev/null 2>&1 & echo $!; sleep 0.2");
    expect([code, isAlive(Number(stdout))]).toEqual([0, false]);
  });

  it("ends with its warden", async () => {
    const { program } = await start(["sh", "-c", "sleep 30 & echo $PPID $!; wait"]);
    const [warden, sleeper] = String((await once(program.stdout, "data"))[0])
      .split(" ")
      .map(Number);
    process.kill(warden, "SIGKILL");
    expect((await program.ended).code).toBe(137);
    await vi.waitFor(() => expect(isAlive(sleeper)).toBe(false));
  });

  it("says why a command did not start", async () => {
    expect((await run(["no-such-program"])).failure?.message).toBe(
      "no-such-program could not be started: No such file or directory.",
    );
  });
});

test("a folder that holds the data folder is granted without it", async () => {
  const folder = await scratchFolder();
  for (const path of ["lib/tool", "lib/skillyard/data"]) mkdirSync(join(folder, path), { recursive: true });
  writeFileSync(join(folder, "readme"), "");
  expect(around([join(folder, "lib/skillyard")], folder)).toEqual([
    join(folder, "lib/tool"),
    join(folder, "readme"),
  ]);
});

test("with no Python, nothing runs, and the failure says what to install", async () => {
  vi.stubEnv("PATH", await scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(new Confinement(loadConfig({})).open()).rejects.toMatchObject({
    kind: "unmet_dependency",
    message: expect.stringContaining("no Python 3.10 or later"),
  });
});

test.runIf(process.platform === "linux")("on a kernel with no Landlock, nothing runs either", async () => {
  const { path } = await new Confinement(loadConfig({})).python();
  const stand = join(await scratchFolder(), "python");
  const start = `import runpy, sys; sys.path.insert(0, "${pythonFile("")}"); from _skillyard import landlock; landlock.version = lambda: 0; runpy.run_path(sys.argv[-1])`;
  writeFileSync(stand, `#!/bin/sh\nexec ${path} -B -c '${start}' "$@"\n`, { mode: 0o755 });
  const failure = await new Confinement(loadConfig({ SKILLYARD_PYTHON: stand })).whyUnavailable();
  expect(failure?.message).toMatch(/no Landlock.*Linux 5\.13.*never run without a sandbox/);
});
