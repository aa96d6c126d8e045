"""JUnit tests as targets."""
