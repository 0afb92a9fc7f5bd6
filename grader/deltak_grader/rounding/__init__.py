"""When a decimal answer is near enough. docs/marking.md states these rules for instructors."""
