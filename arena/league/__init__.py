"""A league without its web server: who may submit, how a submission is checked and entered, and the client."""
