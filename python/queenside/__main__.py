"""The ``queenside`` command."""

import os
import signal
import sys
from typing import NoReturn

from . import _native


def main() -> NoReturn:
    """Run the command line, in a process set up as the native program finds it."""
    # Python leaves a SIGINT that the parent ignores as it is, and so does this.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Fill any closed standard stream, or a result file would take its number and receive its text.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    sys.exit(_native.main(["queenside", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
