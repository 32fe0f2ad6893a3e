"""The wikicrawl command."""

import os
import sys

from ._lib import PROGRAM


def main() -> None:
    os.execv(PROGRAM, ["wikicrawl", *sys.argv[1:]])


if __name__ == "__main__":
    main()
