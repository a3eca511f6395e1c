export const SKILL_MD = /^skill\.md$/i;
export const SKILL_JSON = /^skill\.json$/i;
export const OWNER_YAML = /^owner\.ya?ml$/i;

/** Whether a file of this name makes its folder a skill. */
export function isManifest(name: string): boolean {
  return SKILL_MD.test(name) || SKILL_JSON.test(name);
}

/** The types of the modules that a skill in Python imports. */
export const PYTHON_STUBS = ["skillyard.pyi", "skill_framework.pyi", "registry.pyi"];

/** Hidden files, which may hold secrets, and what editors and tools leave behind or read. */
export function isClutter(name: string): boolean {
  return (
    PYTHON_STUBS.includes(name) ||
    /^\.|~$|^(node_modules|venv|site-packages|__pycache__|__MACOSX|thumbs\.db|desktop\.ini)$/i.test(name)
  );
}

/** The same where skills' folders lie, since a skill may be named `venv`. */
export function isClutterAmongSkills(name: string): boolean {
  return name.toLowerCase() !== "venv" && isClutter(name);
}

/** Marks a folder as Python's virtual environment, whatever its name. */
export const VENV_FILE = "pyvenv.cfg";
