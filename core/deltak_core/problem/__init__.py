"""A problem's givens and the expressions over them, evaluated rightly or with a mistake."""
