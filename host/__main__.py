"""`python -m host` is the same as `talltale`."""

from host.cli import main

if __name__ == "__main__":
    main()
