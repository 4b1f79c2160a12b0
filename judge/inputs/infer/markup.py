"""Turns a statement in LaTeX, Markdown, HTML or pasted text into one plain notation.

In the result, `$` still encloses mathematics, literal text is in double quotes, a heading is a
line of its own, powers use `^`, subscripts use `_`, and comparisons are `<=`, `<` and `!=`.
"""

import html
import re
import unicodedata

_TAGS = "p|li|ul|ol|div|br|h[1-6]|pre|section|tr|table|hr|center|blockquote"
_INLINE_TAGS = "code|strong|em|b|i|u|span|font|a|img|td|th|tbody|thead|tt|meta"
_HTML = (
    (r"(?s)<!--.*?(?:-->|\Z)|<style.*?(?:</style>|\Z)", ""),
    (r"<(su[bp]) [^<>]*=[^<>]*>", r"<\1>"),
    (rf"</?(?:{_INLINE_TAGS})(?: [^<>]*=[^<>]*)?>", ""),
    (r"<sup>\s*(th|st|nd|rd)</sup>", r"-\1"),
    (r"<su([bp])>\s*</su\1>", ""),
    (r"<sup>(.{0,80}?)</sup>", r"^{\1}"),
    (r"<sub>(.{0,80}?)((?:[,\s]|&nbsp;)*)</sub>", r"_{\1}\2"),
    (r"</?var>", "$"),
    (rf"</?(?:{_TAGS})(?: [^<>]*=[^<>]*| ?/)?>", "\n\n"),
)
# Text that is copied from a browser has each superscript and subscript on a line of its own.
_COPIED = (
    (r"(?<=\w) ?\n(\S{1,9})\n\u200b\n ?", r"_{\1}"),
    (r"((?:[<≤≦×⋅\u2212]|[a-z] ) ?(?:10|2)) ?\n(\d\d?)\n(?: |(?=\n))", r"\1^{\2}"),
)
# Or it has a line for every symbol of a formula.
_SYMBOL_LINES = re.compile(r"(?m)(?:^(?:\d+|[^\s\d])\n){3,}")
_REJOINED = (
    (r"(?<=\d)\n(?:,\n)?(?=\d{3}\n)", ""),
    (r"\b(10|2)\n(?![012]\n[<≤])(\d\d?)\n", r"\1^\2\n"),
    (r"(?<=[^\W\d])\n(?=\w\n)", "_"),
    (r"(?<=\u2212)\n", ""),
    (r"\n(?!\Z)", " "),
)
_LATEX = (
    (r"(?m)(?<![\\\w ])%.*$|^ *%.*$", ""),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", r"\n\n\1\n\n"),
    (r"\\(Input|Output)File", r"\n\n\1\n\n"),
    (r"\\verb(.)(.*?)\1", r'"\2"'),
    (r"\\([#%&_])", r"\1"),
    (r"\\(?:texttt|t|mathtt)\{([^{}]*)\}|\{\\tt ([^{}]*)\}", r'"\1\2"'),
    (r"\\item\b|\\\\|\\(?:begin|end)\{\w+\*?\}", "\n\n"),
    (r"\\(?:text\w*|math\w+|emph|operatorname|rm)\s*\{([^{}]*)\}", r"\1"),
    (r"(?<=[\w}])\$\$(?=[\w\\])", "$ $"),
    (r"\$+|\\[()\[\]]", "$"),
    (r"(?<=\d)(?:\\[,;! ]|\{,\}|~|\\thinspace) ?(?=\d{3})", ""),
    (r"\\(?:leq?|leqq|leqslant)(?![a-zA-Z])", "<="),
    (r"\\(?:geq?|geqq|geqslant)(?![a-zA-Z])", ">="),
    (r"\\neq?(?![a-zA-Z])=?|\\not *=", "!="),
    (
        r"\b(\w+) *\\in *(?:\\\{|\[)"
        r"([^,{}\]]{1,40}),(?:[^{}\]]{,80},)?([^,{}\]]{1,40})(?:\\\}|\])",
        r"\2 <= \1 <= \3",
    ),
    (r"(?<=[$\s,(|])([A-Za-z])(_\w|)'(?![\w'])|(?<=[$\s,(|])([A-Za-z])'(?=_)", r"\1\3p\2"),
    (r"\\(?:enspace|thinspace|hspace\{[^{}]*\}|phantom\{[^{}]*\})", " "),
    (r"\\lt(?![a-zA-Z])", "<"),
    (r"\\gt(?![a-zA-Z])", ">"),
    (r"\\[lcv]?dots[bc]?", "..."),
    (r"\\(?:cdot|times)", "*"),
    (r"\\[lr]?vert|\\mid", "|"),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\(?:left|right|[bB]ig[lr]?|displaystyle|limits|[lr]floor|q?quad)(?![a-z])|\\[,;! ]|~", " "),
    (r"\\sum(?:_\{[^{}]*\}|_\w)?(?:\^\{[^{}]*\}|\^\w)?", " sum of "),
    (r"\\ell(?![a-z])", "l"),
    (r"\\([a-zA-Z]+)", r"\1"),
)
_SYMBOLS = str.maketrans(
    dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
    | dict.fromkeys("·⋅×∗", "*")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys("…⋯⋮", "...")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u200b\u200c\u200d\u2061\ufeff", "")
    | {"≠": "!=", "∑": " sum of ", "\u2223": "|", "\t": " "}
)
_PLAIN = (
    (r"(?m)^ *(?:#+|[-*•]|\d\.) +", "\n"),
    (r"\*\*(?=[^\W\d])|(?<=[^\W\d]|:)\*\*|```\w*", ""),
    (r"(?<=\d)\*\*(?=\d)", "^"),
    (r"(?<=\d) ?\ufffd+ ?(?=10)", "*"),  # the dot of 2·10^5, in a file that is not UTF-8
    (r"``|''", '"'),
    (r"`([^\w`\s]|[A-Z0-9])`", r'"\1"'),
    (r"""[`'"]*"([^"\s]+)"[`'"]*""", r'"\1"'),
    (r"`", ""),
    (r"(?<![\d.,_])(\d{1,3})((?:[, ]\d00|,\d{3})(?:[, ]\d{3})*)(?!\d)", None),
    (r"_\{\s*([^{}]*(?:\{[^{}]*\}[^{}]*)?)\}", None),
    (r"\^\{\s*(\d+|[A-Za-z])\s*\}", r"^\1"),
    (r"\{", "("),
    (r"\}", ")"),
    (r" +", " "),
    (r"\n(?: ?\n){2,}", "\n\n"),
)
_LISTED_LETTERS = (
    r"(?:characters|letters|either|antingen):? (?:[A-Z](?:,| and| or| eller)+ ){1,26}[A-Z]\b"
)
# Programmers writes its constraints in Korean.
_PLACE = r"[A-Za-z][A-Za-z0-9_\[\].]{0,40}"
_SUBJECTS = rf"({_PLACE}(?:, {_PLACE}){{0,5}}) ?(?:[은는이가]|:)"
_AMOUNT = r"(-?[A-Za-z0-9_^.]+(?: [-+] 1)?) ?[개명]?"
_KOREAN = (
    (r"(?<=\d)억", "00000000"),
    (r"(?<=\d)만(?= ?이[상하])", "0000"),
    (r"(?<=[A-Za-z0-9\]])[와과] (?=[A-Za-z])", ", "),
    (
        r"(?<=[A-Za-z0-9\]]) ?(?:배열|문자열)?의 (?:각 |모든 )?(?:원소|숫자|수)(?:의 (?:크기|값))?",
        "[i]",
    ),
    (r"(?<=[A-Za-z0-9\]]) ?(?:배열|문자열)?의 (?:길이|크기|행의 개수)(?:\([^()]*\))?", ".length"),
    (r"(?<=[A-Za-z0-9\]])[은는] 길이가?", ".length는"),
    (r"(?<=[A-Za-z0-9\]])의 범위", ""),
    (r"(?<![\w.\]])([A-Za-z]\w*), ([A-Za-z]\w*)(\[i\]|\.length)", r"\1\3, \2\3"),
    (r"(?<=[\x21-\x7e])(?=[가-힣])", " "),
    (
        rf"\b{_SUBJECTS} {_AMOUNT} 이상,? (?:길이 )?{_AMOUNT} (이하|미만)\S*"
        r"(?: (?:자연수|정수|배열|문자열)\S*)?",
        r"\2 <= \1 \4 \3",
    ),
    (rf"\b{_SUBJECTS} {_AMOUNT} (이하|미만)[의인] 자연수\S*", r"1 <= \1 \3 \2"),
    (rf"\b{_SUBJECTS} {_AMOUNT} 이상(?:[의인] (?:자연수|정수|배열|문자열))?입니다", r"\2 <= \1"),
    (r" 이하 (?=-?[A-Za-z0-9])", " <= "),
    (r" 미만 (?=-?[A-Za-z0-9])", " < "),
)


def plain_text(statement: str) -> str:
    text = _rewritten(re.sub(r"\r\n?", "\n", statement), _COPIED).replace("\u200b", "")
    text = _SYMBOL_LINES.sub(_on_one_line, text)
    if re.search(r"</(?:p|li|code|su[bp]|var|div|span)>", text):
        text = _rewritten(text, _HTML)
    text = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r" \u2013 (?=[a-z]{3,}[ ,'\u2019])", " — ", text)  # a dash, and no minus
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", r"^{\g<0>}", text)
    text = re.sub("[₀-₉ᵢⱼₙₘₖ]+", r"_{\g<0>}", text)
    text = unicodedata.normalize("NFKC", text.translate(_SYMBOLS)).translate(_SYMBOLS)
    if "\\" in text or "$" in text:
        text = _rewritten(text, _LATEX)
    text = _rewritten(text, _PLAIN)
    text = re.sub(_LISTED_LETTERS, lambda each: re.sub(r"\b[A-Z]\b", r'"\g<0>"', each[0]), text)
    if re.search("[가-힣]", text):
        text = _rewritten(text, _KOREAN)
    return text if re.search(r"\d\^", text) else _with_lost_powers(text)


def _rewritten(text: str, rules: tuple[tuple[str, str | None], ...]) -> str:
    """Applies rules in order. One with no replacement removes the separators from its match."""
    for pattern, replacement in rules:
        text = re.sub(pattern, _joined if replacement is None else replacement, text)
    return text


def _on_one_line(lines: re.Match[str]) -> str:
    is_formula = re.search("[<≤≥≠…]", lines[0])
    return _rewritten(lines[0], _REJOINED) if is_formula else lines[0]


def _joined(match: re.Match[str]) -> str:
    return "_" * match[0].startswith("_") + re.sub(r"[\W_]", "", match[0].replace("-", "m"))


def _with_lost_powers(text: str) -> str:
    """Restores the superscripts that a paste has lost: 105 is 10^5, and 231 - 1 is 2^31 - 1."""
    before = r"([<=*\[,] ?-?|(?:exceed|most|than|to|and) |(?:^|[(\s])-)"
    text = re.sub(before + r"10([3-9]|1[0-8])(?![\d.]\d|\d)", r"\g<1>10^\2", text, flags=re.M)
    text = re.sub(before + r"2(31|32|63)(?!\d)", r"\g<1>2^\2", text, flags=re.M)
    return re.sub(r"(< ?)2(20|30|60)(?!\d)", r"\g<1>2^\2", text)
