"""Cleaning a table: rules for its columns, typed mends, and what is left. No value is ever made up."""
