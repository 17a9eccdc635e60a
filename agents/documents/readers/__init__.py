"""One reader per format. Each has `read(data: bytes) -> Document`."""
