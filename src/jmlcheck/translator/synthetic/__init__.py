"""The classes and methods that the JVM would make while it runs."""
