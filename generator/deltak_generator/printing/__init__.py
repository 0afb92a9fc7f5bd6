"""Papers as documents: their look, and PDF through the user's TeX."""
