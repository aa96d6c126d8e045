"""`python -m jmlcheck`."""

import sys

from jmlcheck.cli.main import main

sys.exit(main())
