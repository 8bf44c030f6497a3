import sys

from ambuscade.cli import main

if __name__ == "__main__":
    sys.exit(main())
