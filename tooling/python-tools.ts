import { type PythonEnv, pythonEnv } from "./python-env";

/** Ruff and mypy. */
export function pythonLinters(): Promise<PythonEnv> {
  return pythonEnv("linters", "ruff==0.17.8", "mypy==2.5.0");
}

/** Real `requests` and `httpx`, for tests. `npm test` installs them first, and a test run by itself on first use. */
export function httpClients(): Promise<PythonEnv> {
  return pythonEnv("http-clients", "requests==2.34.2", "urllib3==2.8.1", "httpx==0.29.0", "httpcore==1.0.9");
}

/** Real uv, for the tests of MCP commands. */
export function uvTool(): Promise<PythonEnv> {
  return pythonEnv("uv", "uv==0.14.0");
}
