"""Records as text: the `.loo` notation, and score sheets. docs/notation.md is the standard."""

from .dates import DateOrder
from .faults import Fault, Unreadable
from .loo.reader import read_record, read_records
from .loo.writer import write_record
from .sheets.reader import read_sheet
from .text import decode

__all__ = [
    "DateOrder",
    "Fault",
    "Unreadable",
    "decode",
    "read_record",
    "read_records",
    "read_sheet",
    "write_record",
]
