#!/usr/bin/env python
from chronicle.cli import main

if __name__ == "__main__":
    main()
