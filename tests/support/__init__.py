"""What the tests of several subjects share, and the generators of random programs."""
