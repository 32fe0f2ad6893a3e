"""The compiled parts: the extension module, and the wikicrawl program."""

import os

from . import native as native

PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "wikicrawl")
native.set_worker_program(os.fsencode(PROGRAM))
