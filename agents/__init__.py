"""Everything in Redraft that is not a page. The supported Python API is listed in docs/architecture.md."""
