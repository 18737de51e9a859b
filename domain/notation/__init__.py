"""Records as text: the `.loo` notation, and score sheets. docs/notation.md is the standard."""

from .dates import DateOrder
from .decoding import decode
from .faults import Fault, Unreadable
from .reader import read_record, read_records
from .sheets import read_sheet
from .writer import write_record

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
