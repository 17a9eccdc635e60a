"""Reading, searching and analysing what people upload. Nothing here knows of specs or models' prompts."""
