"""Exchange with a live Paddle. Only this package imports it: pip install 'pirkit[paddle]'."""

from ._exchange import from_program, run, to_program

__all__ = ["from_program", "run", "to_program"]
