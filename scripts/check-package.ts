// Installs from a tarball, or with --git from this repository's last commit, and runs what was installed.
import { checkPackage } from "./testing/check-package";

await checkPackage(process.argv.includes("--git") ? "git" : "tarball");
console.log("The installed package serves the console, runs TypeScript and Python, and searches.");
