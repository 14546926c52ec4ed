"""What a newcomer starts from: a bot in each language, and a small project."""
