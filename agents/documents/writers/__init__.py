"""One module per format that Redraft writes."""
