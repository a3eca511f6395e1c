"""Runs inside the sandbox: warms up, and then forks a process for each call."""

from _skillyard.guest.nursery import serve

serve()
