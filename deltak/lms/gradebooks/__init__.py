"""How each LMS lays out the marks that it exports, and what it needs to import them."""
