"""Alembic's entry point. The engine runs it when it opens an older game: see store/schema.py."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
