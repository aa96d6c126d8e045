"""Where only some of the real inputs are tried, and the words in which a result says so.

Each text says what is tried, not what is left out, so it stays true of cases that nobody foresaw.
The code that makes a sample lists its text as it does so.
"""

CLASSES = (
    "an input object has a class that another bound names, that the code tests it for, or that the "
    "sources declare below its type, unless that type is Object or Comparable; it is a lambda of "
    "the sources only if an earlier call returned it"
)
PRODUCERS = (
    "an input that needs real calls begins as the result of a constructor, or of a method that is "
    "declared to return it, or an array, collection, map or Optional of it"
)
STUBS = (
    "an implementation that is not in the sources has only the type that was asked for, keeps its "
    "contract, overrides only abstract methods, never calls back, and keeps nothing that it is "
    "given"
)
STUB_CALLS = (
    "with no `assignable`, such an implementation writes only its own fields, the arrays that it "
    "is given and, if it has a contract, its arguments' fields; its results keep to the bounds on "
    "inputs; a `pure` method depends only on what the call reaches from its arguments"
)
STUB_EXCEPTIONS = (
    "an exception from such an implementation is new, has no cause, and is a RuntimeException or "
    "of a concrete class that the sources declare, name in its contract, or test for"
)
JDK_STUBS = "a stub for a type of the JDK that is more than one function returns no null"
VALUES = (
    "inputs of an unknown class keep the laws of `equals`, `hashCode` and `compareTo`, are equal "
    "if they compare as 0, can be compared with each other, and never change"
)
ARRAYS = (
    "an array that is passed in has its declared type or, if the method stores into it or a copy, "
    "is of String, Integer or a subclass in the sources"
)
MEMBERS = "an input that another was made of, or that a collection was given, stays as it was then"
CLIENTS = (
    "in earlier calls, a client uses only what it passed or was returned, calls only the methods "
    "of those objects and of the classes declared with them, gives the JDK's methods no null, and "
    "assigns to the first {} elements of an array"
)
OVERRIDDEN = "a method that a subclass overrides is checked only on the classes that do not"
