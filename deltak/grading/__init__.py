"""From submissions to each student's marks."""
