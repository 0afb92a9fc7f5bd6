"""Set and mark coursework on Gaussian classifiers.

>>> import deltak
>>> deltak.check("x2 = 4 - x1", "2x_1 + 2x_2 = 8").verdict
<Verdict.CORRECT: 'correct'>
"""

from typing import TYPE_CHECKING

from deltak_core.errors import InputError

if TYPE_CHECKING:
    from deltak.api import (
        Generated,
        Mark,
        Regraded,
        Results,
        Solution,
        check,
        generate,
        grade,
        regrade,
        solve,
    )

__all__ = [
    "Generated",
    "InputError",
    "Mark",
    "Regraded",
    "Results",
    "Solution",
    "check",
    "generate",
    "grade",
    "regrade",
    "solve",
]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'deltak' has no attribute {name!r}")
    import deltak.api

    return getattr(deltak.api, name)


def __dir__() -> list[str]:
    return __all__
