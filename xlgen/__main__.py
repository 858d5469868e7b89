import sys

from xlgen.cli import main

sys.exit(main())
