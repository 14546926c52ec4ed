"""A tournament: its coordinator, schedule and seeds, and how it resumes."""
