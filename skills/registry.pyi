"""Types for `from registry import skill`."""

from skillyard import skill

__all__ = ["skill"]
