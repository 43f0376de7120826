"""Prints Markdown tables a row at a time, so that a long benchmark shows its progress."""


def print_head(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)


def against(ratio: float, most: float) -> str:
    """A ratio that has an upper target, marked if it misses."""
    return f"{ratio:.2f}" if round(ratio, 2) <= most else f"**{ratio:.2f}** (misses {most:g})"
