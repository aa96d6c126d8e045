"""Edits that could repair a contract which another thread's write breaks."""
