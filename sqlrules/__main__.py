"""`python -m sqlrules`."""

from sqlrules.cli.main import main

main()
