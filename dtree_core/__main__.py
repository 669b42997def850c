import sys

from dtree_core.cli import main

sys.exit(main())
