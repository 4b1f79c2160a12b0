"""Draws the grids as the walk left them: walls, dangers, items and visited cells."""

from html import escape

from _scene import Cell, Panel, compose

TEXT_WIDTH = 80
PAGE_WIDTH, MARGIN, SIDE, LINE_HEIGHT, LETTER_WIDTH = 960, 20, 36, 18, 8
PAPER, INK, GREY, RULE = "#fff", "#1f2328", "#57606a", "#d0d7de"
PALE_BLUE, BLUE, RED = "#cfe5fa", "#0b5cad", "#c62828"


def draw_text(text: str, output: str | None, answer: str | None) -> str:
    captions, panels = compose(text, output, answer)
    digits = max(len(cell.after) for panel in panels for row in panel.rows for cell in row)
    blocks = [
        [panel.title, *("".join(_text_cell(cell, digits) for cell in row) for row in panel.rows)]
        for panel in panels
    ]
    width = max(len(line) for block in blocks for line in block) + 3
    across = max(1, TEXT_WIDTH // width)
    lines = list(captions)
    for first in range(0, len(blocks), across):
        lines.append("")
        for pieces in zip(*blocks[first : first + across], strict=True):
            lines.append("".join(piece.ljust(width) for piece in pieces).rstrip())
    lines += ["", "# wall, * danger, a number: items left, [ ] visited, ( ) the start"]
    if _any_differs(panels):
        lines.append("! the answer has another value or flag here")
    return "\n".join(lines)


def _text_cell(cell: Cell, digits: int) -> str:
    opening, closing = "()" if cell.is_start else "[]" if cell.visited else "  "
    return f"{opening}{cell.after:>{digits}}{closing}{'!' if cell.differs else ' '}"


def draw_svg(text: str, output: str | None, answer: str | None) -> str:
    captions, panels = compose(text, output, answer)
    captions.append("dark: wall; triangle: danger; number: items left (small: at first)")
    captions.append("blue with a dot: visited; ring: the start")
    if _any_differs(panels):
        captions[-1] += "; dashed: differs from the answer"
    longest_title = max(len(panel.title) for panel in panels)
    step_x = max(len(panels[0].rows[0]) * SIDE, longest_title * LETTER_WIDTH) + MARGIN
    step_y = len(panels[0].rows) * SIDE + LINE_HEIGHT + MARGIN
    across = min(len(panels), PAGE_WIDTH // step_x)
    top = 2 * MARGIN + LINE_HEIGHT * len(captions)
    width = MARGIN + max(across * step_x, max(map(len, captions)) * LETTER_WIDTH + MARGIN)
    height = top + ((len(panels) - 1) // across + 1) * step_y - LINE_HEIGHT // 2

    # Its own background makes it read the same on a light page and a dark one.
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>']
    for number, caption in enumerate(captions):
        parts.append(_text(MARGIN, MARGIN + 8 + LINE_HEIGHT * number, caption))
    for number, panel in enumerate(panels):
        down, right = divmod(number, across)
        parts += _svg_panel(panel, MARGIN + right * step_x, top + down * step_y)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="13" fill="{INK}" '
        f'role="img"><title>{escape(captions[0])}</title>{"".join(parts)}</svg>'
    )


def _svg_panel(panel: Panel, left: int, top: int) -> list[str]:
    return [
        _text(left, top, panel.title),
        *(
            _svg_cell(cell, left + column * SIDE, top + 8 + row * SIDE)
            for row, cells in enumerate(panel.rows)
            for column, cell in enumerate(cells)
        ),
    ]


def _svg_cell(cell: Cell, x: int, y: int) -> str:
    fill = GREY if cell.after == "#" else PALE_BLUE if cell.visited else PAPER
    parts = [f'<path d="M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z" fill="{fill}" stroke="{RULE}"/>']
    middle_x, middle_y = x + SIDE // 2, y + SIDE // 2
    if cell.after == "*":
        parts.append(f'<path d="M{middle_x} {middle_y - 9}l9 16h-18z" fill="{RED}"/>')
    elif cell.after != "#":
        parts.append(_text(middle_x, middle_y + 5, cell.after, ' text-anchor="middle"'))
    if cell.before != cell.after:
        parts.append(_text(x + 3, y + 11, cell.before, f' font-size="9" fill="{GREY}"'))
    if cell.visited:
        parts.append(f'<circle cx="{x + SIDE - 6}" cy="{y + SIDE - 6}" r="2" fill="{BLUE}"/>')
    if cell.is_start:
        parts.append(
            f'<circle cx="{middle_x}" cy="{middle_y}" r="13" fill="none" stroke="{BLUE}"/>'
        )
    if cell.differs:
        parts.append(
            f'<path d="M{x + 2} {y + 2}h{SIDE - 4}v{SIDE - 4}h-{SIDE - 4}z" fill="none" '
            f'stroke="{RED}" stroke-width="2" stroke-dasharray="4 2"/>'
        )
    return "".join(parts)


def _text(x: int, y: int, words: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}"{attributes}>{escape(words)}</text>'


def _any_differs(panels: list[Panel]) -> bool:
    return any(cell.differs for panel in panels for row in panel.rows for cell in row)
