"""Checks and previews of a web page that a model wrote."""
