"""A key and a typed answer give a mark. The grader knows no templates."""
