"""The tournament file: from bytes as people save them to checked settings."""
