// Preloaded into a server and its databases. While the file that FAULTY_DISK names exists, writes to the paths that
// match its text fail as on a full disk. Each write and sync of a file is noted in FAULTY_DISK.trace.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const control = process.env.FAULTY_DISK;
const { openSync, writeSync, fsyncSync } = fs;
const { open, writeFile } = fs.promises;
const trace = openSync(`${control}.trace`, "a");
const paths = new Map();
const note = (what, path) => path && writeSync(trace, `${what} ${path}\n`);

function refuseIfFull(path) {
  if (path && fs.existsSync(control) && new RegExp(fs.readFileSync(control, "utf8")).test(path))
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
}

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, String(path));
  return descriptor;
};
fs.writeSync = (descriptor, ...rest) => {
  refuseIfFull(paths.get(descriptor));
  note("write", paths.get(descriptor));
  return writeSync(descriptor, ...rest);
};
fs.fsyncSync = (descriptor) => {
  // Slow, so that an answer which did not wait for it would come first.
  if (/pg_wal.\w{24}/.test(paths.get(descriptor)))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  fsyncSync(descriptor);
  note("sync", paths.get(descriptor));
};
fs.promises.writeFile = async (path, ...rest) => {
  refuseIfFull(String(path));
  return writeFile(path, ...rest);
};
fs.promises.open = async (path, ...rest) => {
  const file = await open(path, ...rest);
  const sync = file.sync.bind(file);
  return Object.assign(file, { sync: () => sync().then(() => note("sync", fs.realpathSync(path))) });
};
syncBuiltinESMExports();
