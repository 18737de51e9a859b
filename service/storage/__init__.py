"""All SQL. Functions take a connection, and leave transactions to the use cases."""
