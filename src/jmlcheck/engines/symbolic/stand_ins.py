"""The JDK's methods that a part of the path answers for, since their code would fork in vain."""

import re

_LANG, _STRING = r"java\.lang\.", r"java\.lang\.String\."
_MAP, _CONCURRENT = r"java\.util\.HashMap\.", r"java\.util\.concurrent\.ConcurrentHashMap\."
_OF_DATES = "create|resolvePreviousValid|compareTo0|toEpochDay|isLeapYear|lengthOfMonth"
_PATTERNS = {
    "calculations.box": [rf"{_LANG}(Boolean|Byte|Character|Short|Integer|Long)\.valueOf\([a-z]+\)"],
    "calculations.merged": [
        rf"{_LANG}Math\.(max|min|abs|floorMod|floorDiv)\((int|long)",
        rf"{_LANG}(Integer|Long)\.(compare|numberOfLeadingZeros)\(",
        rf"java\.time\.LocalDate\.({_OF_DATES})\(",
        r"java\.time\.(LocalTime|Instant|Duration)\.compareTo\((?!Object)",
    ],
    "calculations.decimal": [r"java\.math\.BigDecimal\.valueOf\(long\)"],
    "calculations.compare_decimals": [r"java\.math\.BigDecimal\.compareTo\(BigDecimal\)"],
    "environment.read_clock": [r"jmlcheck\.vm\.Clock\.beginReading\("],
    "inputs.compare_any": [r"jmlcheck\.vm\.AnyValue\.equals\("],
    "instructions.ask_class": [rf"{_LANG}Class\.(isInstance|cast)\("],
    "tables.identity": [r"jmlcheck\.vm\.Orders\.identityHashCode\("],
    "tables.iterate_immutable": [r"jmlcheck\.vm\.Orders\.iterateImmutable\("],
    "tables.hash": [rf"{_MAP}hash\(Object\)", rf"{_CONCURRENT}spread\(int\)"],
    "tables.size_for": [rf"({_MAP}|{_CONCURRENT})tableSizeFor\(int\)"],
    "tables.traversed": [rf"{_CONCURRENT}tabAt\("],
    "texts.equals": [rf"{_STRING}equals\(Object\)"],
    "texts.compare": [rf"{_STRING}compareTo\(String\)"],
    "texts.search": [
        rf"{_STRING}(equalsIgnoreCase|(starts|ends)With|contains|(lastI|i)ndexOf)\([A-Z]"
    ],
    "texts.length": [rf"{_STRING}(length|isEmpty)\(\)"],
    "texts.char_at": [rf"{_STRING}charAt\(int\)"],
    "texts.hash": [rf"{_STRING}hashCode\(\)"],
    "texts.is_blank": [rf"{_STRING}isBlank\(\)"],
    "texts.change_case": [rf"{_STRING}to(Lower|Upper)Case\(Locale\)"],
    "texts.wide_char": [rf"{_LANG}StringUTF16\.getChar\("],
    "texts.classify": [
        rf"{_LANG}Character(DataLatin1)?\.is(?!\w*(Surrogate|CodePoint))\w+\(",
        rf"{_LANG}Character(DataLatin1)?\.(to\w+Case(Ex)?|getType|digit|getNumericValue)\(",
    ],
    "texts.append": [rf"{_LANG}StringBuilder\.(append\(([a-z]+|String)\)|toString\(\))"],
    # These give a new string, and never throw.
    "texts.spell": [
        r".*\$\$Site\$\d+\.<makeConcat",
        rf"{_LANG}Character\.toString\(char\)",
        rf"{_LANG}(String\.valueOf|(?!Character)\w+\.to(Hex)?String)\((?!boolean)[a-z]+\)",
        rf"{_STRING}format\(String, Object\[\]\)",
    ],
}
_COMPILED = {name: re.compile("|".join(each)) for name, each in _PATTERNS.items()}


def stand_in_for(function: str) -> str:
    """The part and its method, as `texts.equals`. Empty if there is none."""
    return next((name for name, pattern in _COMPILED.items() if pattern.match(function)), "")
