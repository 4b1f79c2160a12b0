import os
import sys

# `python -m` puts the current folder first, where a solution named queue.py would be imported.
if sys.path and sys.path[0] == os.getcwd():
    del sys.path[0]

from judge.cli.main import main

sys.exit(main())
