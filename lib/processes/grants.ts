import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

const UNDER_USR = ["bin", "sbin", "lib", "lib64", "libexec", "share", "include"];
const UNDER_ETC =
  "alternatives debian_version fonts gai.conf group host.conf hosts ld.so.cache ld-musl-aarch64.path ld-musl-x86_64.path localtime " +
  "mime.types nsswitch.conf os-release passwd pki/ca-trust pki/tls/certs pki/tls/openssl.cnf protocols resolv.conf " +
  "services ssl/cert.pem ssl/certs ssl/openssl.cnf timezone crypto-policies ca-certificates/extracted";

/** The system's programs and libraries, and the few of its settings that they read. */
export const SYSTEM_PATHS = [
  ...["/", "/usr", "/usr/local"].flatMap((prefix) =>
    UNDER_USR.map((name) => join(/* turbopackIgnore: true */ prefix, name)),
  ),
  ...UNDER_ETC.split(" ").map((name) => join("/etc", name)),
  ...["/dev/zero", "/dev/random", "/dev/urandom", "/var/cache/fontconfig"],
  ...["/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"],
  ...(process.platform === "darwin"
    ? ["/System/Library", "/Library/Frameworks", "/Library/Fonts", "/Library/Developer", "/var/db/timezone"]
        .concat(["/var/select", "/usr/local/Cellar", "/usr/local/opt"])
        .concat(["bin", "lib", "opt", "Cellar"].map((name) => join("/opt/homebrew", name)))
    : []),
];

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Of an installation's own folders. Conda's OpenSSL has its settings there, and Node ends if it may not read them. */
const BESIDE_BIN = ["lib", "ssl/openssl.cnf", "ssl/cert.pem", "ssl/cacert.pem"];

/** What a program needs to read: itself, and the libraries beside the `bin` that it is in. */
export function installationOf(program: string): string[] {
  const real = realpathSync(program);
  if (basename(dirname(real)) !== "bin") return [real];
  return [real, ...BESIDE_BIN.map((name) => join(real, "..", "..", name))];
}

export function realPaths(paths: string[]): string[] {
  return [...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path)))];
}

/** A rule covers all that is under its folder, so one that holds a hidden path gives way to its other entries. */
export function around(hidden: string[], path: string): string[] {
  if (hidden.includes(path)) return [];
  if (!hidden.some((each) => isWithin(each, path))) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isSymbolicLink() ? [] : around(hidden, join(path, entry.name)),
  );
}
