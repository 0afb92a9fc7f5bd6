"""What an LMS calls its students, its columns and its files."""
