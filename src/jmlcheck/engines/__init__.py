"""The two engines that search BIR. Neither imports the other."""
