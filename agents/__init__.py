"""Everything in Redraft that is not a page. The supported Python API is listed in docs/architecture.md."""

import os

# onnxruntime reads this as it is imported, here or in the child process that reads scans.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
