import time

import psycopg


def ask(url, query):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def answers(url):
    try:
        return ask(url, "SELECT true")
    except psycopg.OperationalError:
        return False


def started_at(url):
    return ask(url, "SELECT pg_postmaster_start_time()")


def url_of(command):
    url = command.stdout.readline().strip()
    assert url, "the command failed"
    return url


def finish(command):
    command.communicate(timeout=60)
    assert command.returncode == 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)
