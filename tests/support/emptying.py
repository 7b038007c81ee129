"""Emptying the database after a test that committed."""

from django.db import connection, transaction

from chronicle.journal import triggers

# Filled in by `migrate`, and never written afterwards. Django's flush would build them again.
CONSTANT = {"django_content_type", "auth_permission"}


def empty_the_database():
    """By DELETE, since PostgreSQL's TRUNCATE makes a new file for every table and index."""
    names = connection.introspection.django_table_names(only_existing=True, include_views=False)
    tables = [connection.ops.quote_name(name) for name in sorted(set(names) - CONSTANT)]
    with triggers.lifted(), transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Wait for any request that the live server is still answering.
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
