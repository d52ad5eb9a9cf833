"""`python -m outflank` is the `outflank` command."""

from outflank.cli.app import main

if __name__ == "__main__":
    main()
