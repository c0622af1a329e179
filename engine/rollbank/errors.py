"""The engine's one exception."""


class RuleError(ValueError):
    """Bad rules, bad input or an illegal move. The message is one line, written for people."""


def quoted(text: object) -> str:
    """Someone's input, made safe to repeat in a one-line message."""
    shown = str(text)
    return repr(shown if len(shown) <= 30 else shown[:30] + "…")
