"""Prints the real interpreter, the user's base folder, and the folders that hold packages.

It runs outside the sandbox, with -I and -S: nothing is imported from the current folder, and the
packages' own hooks, which can take longer than Python itself, do not run.
"""

import os
import site
import sys

prefixes = [os.path.dirname(os.path.dirname(sys.executable)), sys.base_prefix]
folders = [site.getusersitepackages(), *site.getsitepackages(prefixes)]
paths = [sys.executable, site.getuserbase(), *sys.path, *folders]
for folder in filter(os.path.isdir, folders):
    for name in os.listdir(folder):
        if name.endswith(".pth") and os.access(os.path.join(folder, name), os.R_OK):
            with open(os.path.join(folder, name), errors="replace") as file:
                added = (os.path.join(folder, line.strip()) for line in file)
                paths += filter(os.path.isdir, added)
sys.stdout.buffer.write(b"\n".join(map(os.fsencode, paths)))
