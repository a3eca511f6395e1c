"""Imports a skill's own files and its shared ones."""

import ast
import contextlib
import importlib
import importlib.machinery
import importlib.util
import marshal
import os
import sys
import types
import warnings

from .job import Job
from .rewriting import install_hooks, rewrite

_COMPILED = ".compiled"
# The package that holds the skill's folder, so that relative imports work.
_LIBRARY = "_skills"


def compile_source(text: str, path: str) -> types.CodeType:
    """Files are stored as text, so a line that names another encoding no longer applies."""
    return compile(rewrite(ast.parse(text.removeprefix("\ufeff"), path)), path, "exec", dont_inherit=True)


def _compile_file(path: str) -> types.CodeType:
    with open(path, encoding="utf-8") as source:
        return compile_source(source.read(), path)


def compiled_files(folder: str) -> dict[str, types.CodeType]:
    """A version's first call compiles for the later ones. It must do so before any of the skill's code runs."""
    kept = os.path.join(folder, _COMPILED)
    compiled: dict[str, types.CodeType] = {}
    with contextlib.suppress(FileNotFoundError), open(kept, "rb") as file:
        return dict(marshal.loads(file.read()))
    paths = [os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names]
    for path in (path for path in paths if path.endswith(".py")):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled[path] = _compile_file(path)
    with open(f"{kept}.{os.getpid()}", "wb") as draft:
        marshal.dump(compiled, draft)
    os.replace(draft.name, kept)
    return compiled


def _own_names(folders: list[str]) -> set[str]:
    return {
        name.removesuffix(".py")
        for folder in folders
        for name in os.listdir(folder)
        if name.endswith(".py") or os.path.isfile(os.path.join(folder, name, "__init__.py"))
    }


def load_entry(job: Job, compiled: dict[str, types.CodeType]) -> types.ModuleType:
    class Loader(importlib.machinery.SourceFileLoader):
        def get_code(self, fullname: str) -> types.CodeType:
            return compiled.get(self.path) or _compile_file(self.path)

    def finder_for(path: str) -> importlib.machinery.FileFinder:
        if not f"{path}/".startswith(f"{job['folder']}/"):
            raise ImportError
        return importlib.machinery.FileFinder(path, (Loader, [".py"]))

    own = os.path.join(job["folder"], job["skill"])
    path = os.path.join(own, job["file"])
    stem = os.path.basename(path).removesuffix(".py")
    folders = list(dict.fromkeys([os.path.dirname(path), own]))
    install_hooks()
    sys.argv[:] = [path]
    sys.path_hooks.insert(0, finder_for)
    # The last is for `_shared`. Any earlier, a skill would hide a package of its own name.
    sys.path[:] = [*folders, *sys.path, job["folder"]]
    # Its own files come before modules that were imported ahead, except for its copies of ours.
    hidden = _own_names(folders) - {stem, "skillyard", "skill_framework", *(["registry"] if job["target"] else [])}
    for name in [name for name in sys.modules if name.partition(".")[0] in hidden] if hidden else []:
        del sys.modules[name]

    library = sys.modules[_LIBRARY] = types.ModuleType(_LIBRARY)
    library.__path__ = [job["folder"]]
    package = ".".join([_LIBRARY, job["skill"], *job["file"].split("/")[:-1]])
    name = f"{package}.{stem.replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(name, path, loader=Loader(name, path))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if stem not in sys.stdlib_module_names:
        sys.modules.setdefault(stem, module)
    spec.loader.exec_module(module)
    return module
