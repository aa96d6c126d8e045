"""Generated harnesses: the calls to try on a class, and the code that makes them."""
