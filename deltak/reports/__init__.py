"""What a results folder holds: tables, pages and reports."""
