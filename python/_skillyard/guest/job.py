"""One call, as the server describes it."""

from typing import Any, TypedDict


class Job(TypedDict):
    # Holds the skill's own folder, which has its name, and `_shared`.
    folder: str
    skill: str
    file: str
    # The function or class that `run` stands for, where the skill's `entry` names one.
    target: str | None
    action: str
    argument: Any
    # The fields that its input schema lists.
    fields: list[str]
    context: dict[str, Any]
    # The names of the built-in actions.
    actions: list[str]
    # The fields of each skill that it may call, in their schema's order.
    tools: dict[str, list[str]]
    may_files: str | None
    has_files_connection: bool
    env: dict[str, str]
    # `note` for a sampled call, and `replay` for a shadow run.
    chance: str | None
    seed: float
