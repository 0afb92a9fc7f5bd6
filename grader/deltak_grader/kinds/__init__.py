"""The rules of each kind of answer. A new kind is a `Rules` class and a line in `registry`."""
