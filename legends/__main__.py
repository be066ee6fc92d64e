"""`python -m legends`, for a service or a system that has no `legends` on its path."""

from legends.cli import main

if __name__ == "__main__":
    main()
