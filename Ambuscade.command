#!/bin/sh
# Double-click this on a Mac to open the table. It does what `python3 run.py` does.
cd "$(dirname "$0")" || exit

# The Mac's own python3 is too old, and may come first on the PATH.
for python in python3 /opt/homebrew/bin/python3 /usr/local/bin/python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" run.py "$@"
    fi
done
echo "Ambuscade needs Python 3.11 or newer. Install it from python.org, then double-click this again."
exit 1
