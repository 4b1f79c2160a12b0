"""The script that the zygote's interpreter is started on."""

import sys

if __name__ == "__main__":
    modules_at_start = set(sys.modules)
    # Find this very copy of the package, whatever else is installed.
    sys.path[0] = sys.argv[1]
    from judge.process.inside.zygote import serve

    del sys.path[0]
    serve(int(sys.argv[2]), sys.argv[3], modules_at_start)
