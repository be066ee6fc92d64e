"""`python -m legends` is the `legends` command."""

from legends.cli import main

if __name__ == "__main__":
    main()
