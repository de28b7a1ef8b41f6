"""How a worker starts if an experiment has functions of the user's. Its argument is the file in which they are pickled."""

import json
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn


def fail(error: BaseException) -> NoReturn:
    """Ends the worker with the protocol's message for an error, which the record of the run then has as its note."""
    traceback.print_exception(error)
    sys.stdout.flush()
    os.write(1, f"\n{json.dumps({'say': 'error', 'reason': f'{type(error).__name__}: {error}'})}\n".encode())
    os._exit(1)


def guarded(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except Exception as error:  # noqa: BLE001 - whatever a user's function raises ends the run
        fail(error)


def load(path: str) -> Any:
    with open(path, "rb") as file:
        # The caller's search path comes first, because the functions may use modules that only it finds.
        sys.path[:] = pickle.load(file)
        return pickle.load(file)


def main() -> None:
    # A worker is killed and never exits, so what a function prints must not wait in a buffer.
    sys.stdout = sys.stderr
    backends, *steps = guarded(load, sys.argv[1]).adapted()
    branchers, propagators = ({name: partial(guarded, step) for name, step in kind.items()} for kind in steps)
    from ninefold import _native

    _native.serve((backends, branchers, propagators))


if __name__ == "__main__":
    main()
