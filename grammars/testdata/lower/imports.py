"""A module's docstring is dropped."""
from __future__ import annotations
# want (Assign = +Declares +Imported annotations (Member annotations (Import "__future__")))
import os, a.b.c, d.e as f
# want (Assign = +Declares +Imported os (Import "os"))
# want (Assign = +Declares +Imported a (Import "a"))
# want (Import "a.b.c")
# want (Assign = +Declares +Imported f (Import "d.e"))
from ..m.n import (x as y, z)
# want (Assign = +Declares +Imported y (Member x (Import "..m.n")))
# want (Assign = +Declares +Imported z (Member z (Import "..m.n")))
from . import *
# want (Spread (Import "."))
