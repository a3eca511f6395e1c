export const PROCESSES = {
  "process.no_python": "This server has no Python 3.10 or later, which skills in Python, scripts and MCP commands need. Install it, or set SKILLYARD_PYTHON to its path.",
  "process.bad_python": "SKILLYARD_PYTHON does not name a Python 3.10 or later that starts. Correct it, or unset it.",
  "process.no_sandbox":
    "{lacks, select, landlock {This server's kernel has no Landlock, or its container blocks it. Use Linux 5.13 or later with landlock among its security modules, and Docker 23 or later.} libseccomp {This server has no libseccomp 2.5 or later. Install the package libseccomp2, or libseccomp.} seccomp {This server's kernel or container does not let programs be watched with seccomp. Use Linux 5.13 or later, and the container's default profile.} ctypes {This server's Python has no ctypes module. Install the whole python3 package, or set SKILLYARD_PYTHON to another.} seatbelt {This Mac has no sandbox-exec that works.} other {This system has no sandbox that Skillyard can use. Run the server on Linux or macOS, or in Docker or WSL 2.}} Python, scripts and MCP commands never run without a sandbox.",
  "process.not_started": "{command} could not be started: {text}.",
  "process.over_limit":
    "It was stopped, since it {limit, select, memory {used more than {max} MB of memory} disk {kept more than {max} MB on disk} files {made more than {max} files} processes {ran more than {max} processes at once} threads {ran more than {max} threads at once} other {printed more than {max} MB}}. Give it less to do in one call.",
  "script.no_skill_named": "Name the skill in skill, and its script in path.",
  "script.switched_off": 'The scripts of "{name}" are switched off. An operator can switch them on, under its capabilities.',
  "script.deprecated": '"{name}" has been replaced by "{successor}". Call that, and use its scripts.',
  "script.not_found": '"{name}" has {count, plural, =0 {no scripts.} other {no such script. It has {scripts}.}}',
  "script.nul_in_argument": "An argument cannot hold the NUL character. Pass that text as stdin, or in a file.",
  "script.bad_file": "Each of files has an artifact, or else a path and a content.",
  "script.bad_folder": "folder must be the one that an earlier run gave, or the artifact of a zip. {why}",
  "script.bad_path": '"{path}" is no path within the folder of the script. Give a relative one, such as input/report.pdf.',
  "script.path_taken": 'The folder of the script already has "{path}". Give that file another path.',
  "script.code_as_input": '"{path}" could be loaded as part of the script. Put it in a new folder, such as input/.',
  "script.file_too_large": 'The script made "{path}", which is larger than the {max} MB that an artifact may be.',
  "script.files_unreadable": "The script left files that cannot be read, so none was kept.",
} as const;
