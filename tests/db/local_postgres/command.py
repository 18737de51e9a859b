"""Stands for any command that needs the database. Arguments: data folder, uid, gid."""

import encodings.latin_1  # noqa: F401  (Python itself may be out of the other user's reach.)
import os
import sys
from pathlib import Path

import psycopg

from lanterloo.service.db.local_postgres import private_cluster

data_dir, uid, gid = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
if uid != os.geteuid():
    os.environ["HOME"] = str(data_dir.parent)
    os.setgroups([])
    os.setgid(gid)
    os.setuid(uid)

with private_cluster(data_dir) as url, psycopg.connect(url, autocommit=True) as connection:
    try:
        print(url, flush=True)
        sys.stdin.read()
    except KeyboardInterrupt:
        print(connection.execute("SELECT 'drained'").fetchone()[0], flush=True)
