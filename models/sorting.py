"""The order in which people expect names."""

import re


def natural_key(name: str) -> tuple[tuple[str, int, str], ...]:
    """Sorts `feed#2` before `feed#10`."""
    return tuple(
        (letters, len(digits.lstrip("0")), digits.lstrip("0") + " " + digits)
        for letters, digits in re.findall(r"([^0-9]*)([0-9]*)", name)
    )
