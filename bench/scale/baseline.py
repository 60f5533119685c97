"""DuckDB's side of the scale benchmark. It prints one JSON value."""

import json
import sys
import time

import duckdb
import pyarrow.json
import pyarrow.parquet


def write_parquet(lines, target):
    pyarrow.parquet.write_table(pyarrow.json.read_json(lines), target)


def count(query, *parameters):
    connection = duckdb.connect()
    connection.execute("SET enable_progress_bar = false")
    started = time.perf_counter()
    (result,) = connection.execute(query, parameters).fetchone()
    return {"count": result, "seconds": time.perf_counter() - started}


def version():
    return f"DuckDB {duckdb.__version__}, pyarrow {pyarrow.__version__}"


COMMANDS = {command.__name__: command for command in (write_parquet, count, version)}
print(json.dumps(COMMANDS[sys.argv[1]](*sys.argv[2:])))
