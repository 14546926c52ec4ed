"""Never says ready."""
