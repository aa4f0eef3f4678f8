"""Play the card table: python examples/card_table [pygame|pyglet|qt|tk]"""

import argparse
import importlib
import importlib.util
import sys
from pathlib import Path

# Run as a folder, this is not yet a package that Python can find.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from card_table.table import Table
from card_table.wiring import wire

HOSTS = {"pygame": "pygame", "pyglet": "pyglet", "qt": "PySide6", "tk": "tkinter"}

installed = (host for host, package in HOSTS.items() if importlib.util.find_spec(package))
parser = argparse.ArgumentParser(description="Play the card table.")
parser.add_argument(
    "host", nargs="?", choices=HOSTS, help="by default, the first that is installed"
)
parser.add_argument("--seed", type=int, help="shuffle the same way each time")
arguments = parser.parse_args()
host = arguments.host or next(installed, "pygame")
try:
    importlib.import_module(f"dispatcher.adapters.{host}")
except ModuleNotFoundError as error:
    sys.exit(str(error))

table = Table(arguments.seed)
wire(table)
importlib.import_module(f"card_table.front_{host}").run(table)
