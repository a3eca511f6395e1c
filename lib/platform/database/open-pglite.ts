import { closeSync, fsyncSync, openSync } from "node:fs";
import { type Extension, PGlite } from "@electric-sql/pglite";

export type DiskEvents = {
  /** A read or a write went through, so a long query is getting on. */
  onProgress: () => void;
  onLogWritten: (bytes: number) => void;
  onWriteRefused: () => void;
  /** Postgres has given up. The process must end in this call, and recover from the log at its next start. */
  onPanic: (cause: unknown) => never;
};

type FileNode = { name: string; parent: FileNode };
type Stream = { nfd?: number; node: FileNode };

/** The parts of Emscripten's file system for Node that are used here. */
type NodeFs = {
  realPath: (node: FileNode) => string;
  tryFSOperation: <Result>(operation: () => Result) => Result;
  stream_ops: { write: (stream: Stream, ...rest: unknown[]) => number; fsync?: (stream: Stream) => number };
};

const SETTINGS = [
  // `fdatasync` is a stub in WebAssembly.
  "wal_sync_method=fsync",
  // So is `fallocate`. A full disk must refuse a new page at once, and not when it is written out.
  "file_extend_method=write_zeros",
  // A log file that is kept for reuse keeps deleted rows readable, and takes room.
  "wal_recycle=off",
];

/** `-F` turns `fsync` off. */
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
  ...SETTINGS.flatMap((setting) => ["-c", setting]),
];

const REFUSED_WRITE = ["ENOSPC", "EDQUOT", "EROFS", "EIO", "EFBIG"];

/** The status with which PGlite leaves its main loop after an ordinary SQL error. */
const SQL_ERROR = 100;

function syncStream(files: NodeFs, { nfd, node }: Stream): void {
  const descriptor = nfd ?? openSync(files.realPath(node), "r");
  try {
    fsyncSync(descriptor);
  } finally {
    if (nfd === undefined) closeSync(descriptor);
  }
}

function extendFileSystem(files: NodeFs, events: DiskEvents): void {
  const { tryFSOperation } = files;
  const { write } = files.stream_ops;
  files.tryFSOperation = (operation) =>
    tryFSOperation(() => {
      try {
        const result = operation();
        events.onProgress();
        return result;
      } catch (error) {
        if (REFUSED_WRITE.includes((error as { code?: string }).code ?? "")) events.onWriteRefused();
        throw error;
      }
    });
  files.stream_ops.fsync = (stream) => {
    files.tryFSOperation(() => syncStream(files, stream));
    return 0;
  };
  files.stream_ops.write = (stream, ...rest) => {
    const bytes = write(stream, ...rest);
    if (stream.node.parent.name === "pg_wal") events.onLogWritten(bytes);
    return bytes;
  };
}

/** PGlite swallows a PANIC or a FATAL and calls its main loop again, which then spins for good. */
function endOnPanic({ Module: postgres }: PGlite, { onPanic }: DiskEvents): void {
  for (const entry of ["_PostgresMainLoopOnce", "_PostgresMainLongJmp"] as const) {
    const run = postgres[entry];
    postgres[entry] = () => {
      try {
        run();
      } catch (error) {
        if ((error as { status?: number }).status !== SQL_ERROR) onPanic(error);
        throw error;
      }
    };
  }
}

/** PGlite on `folder`, with every commit synced to the disk. */
export async function openPglite(folder: string, events: DiskEvents): Promise<PGlite> {
  // An extension is the one way in before Postgres starts, and recovery from a crash must sync too.
  const durability: Extension = {
    name: "durability",
    setup: async (_db, options) => {
      const extend = ({ NODEFS }: { NODEFS: NodeFs }): void => extendFileSystem(NODEFS, events);
      return { emscriptenOpts: { ...options, preRun: [...options.preRun, extend] } };
    },
  };
  const db = await PGlite.create(folder, { startParams: START_PARAMS, extensions: { durability } });
  endOnPanic(db, events);
  return db;
}
