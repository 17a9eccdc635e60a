"""Everything in Redraft that is not a page. The supported Python API is `agents.engine`."""
