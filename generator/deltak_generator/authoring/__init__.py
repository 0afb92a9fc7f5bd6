"""What an instructor writes: templates and quizzes, loaded and checked."""
