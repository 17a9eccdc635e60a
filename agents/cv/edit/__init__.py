"""The person as editor: what their actions become, how a draft is marked for them, and their lasting corrections."""
