"""Staff's decisions, on a student's part or on a whole input."""
