"""A running bot: its process, its clock, its limits and the fork server."""
