"""Self-test: one model of practice, with a terminal and a web page in front of it."""
