"""Finds the files that ship with the engine."""

from pathlib import Path


def bundled(name: str) -> Path:
    """`templates/…`, `orders/…` or `migrations`: inside a wheel, or beside a checkout's package."""
    package = Path(__file__).resolve().parent.parent
    inside = package / name
    return inside if inside.exists() else package.parent / name
