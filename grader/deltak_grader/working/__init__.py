"""Find the first wrong line of an answer's working, and whether the rest follows from it.

A line that cannot be read or judged, such as a sentence, is passed over: it is never called wrong.
"""
