"""Reads samples that stand under headings, as at Codeforces, AtCoder and BOJ."""

import re
from itertools import pairwise
from typing import NamedTuple

_COPY = r"(?:\s*(?:copy|복사|コピー|скопировать))*"
_NUMBER = r"\s*#?\s*\d{0,3}"
_SAMPLE = r"(?:(?:sample|example) |예제 )?"
_INPUT = rf"{_SAMPLE}(?:input|입력|入力例|входные данные|输入){_NUMBER}\s*[:：]?{_COPY}"
_OUTPUT = rf"{_SAMPLE}(?:output|출력|出力例|выходные данные|输出){_NUMBER}\s*[:：]?{_COPY}"
_EXAMPLES = rf"(?:examples?|samples?|примеры?|입출력 예시?|예시|示例){_NUMBER}\s*[:：]?"
_SECTION = (
    r"(?:notes?|hints?|explanation|constraints|scoring|source|примечание|힌트|노트|출처|제한"
    r"|알고리즘 분류|비슷한 문제|채점 및 기타 정보|시간 제한|메모리 제한"
    r"|입출력 예(?:에 대한)? 설명.*|※.*|> 출처:.*"
    r"|問題文|配点.*|score ?:.*|problem statement|"
    r"language|source code|言語|codeforces \(c\).*)\s*[:：]?"
)
_FENCED = r"(?s)\s*```\w*\n(.*?)\n?```"
_MARKDOWN_BREAK = r"\n\n(?:#{2,6} \w|(?:---|\* \* \*)(?:\n|\Z))"
_FORMULA_SIGN = r"[-+−=<>≤≥×,()]"


class Example(NamedTuple):
    input: str
    answer: str
    left_out: str = ""  # the line after the answer, if only its wording marked it as explanation


def is_heading(pattern: str, line: str) -> bool:
    title = re.sub(r"^#{1,6} ", "", line.strip())
    return len(title) < 100 and re.fullmatch(pattern, title, re.IGNORECASE) is not None


def headed_samples(text: str) -> tuple[Example, ...]:
    """Pairs each block that is headed as an input with the output that follows it."""
    is_markdown = re.search(r"(?m)^#{2,6} \w\w", text) is not None
    # These sites explain a sample right under its output, with no heading between.
    explains = re.search(r"Sample Output \d|出力例|예제 출력", text) is not None
    examples = []
    for (first, given), (second, wanted) in pairwise(_blocks(text)):
        if first is _INPUT and second is _OUTPUT:
            answer, left_out = _content(wanted, is_markdown), ""
            if explains and not re.match(_FENCED, "\n".join(wanted)):
                answer, left_out = _without_explanation(answer, in_korean="예제 출력" in text)
            examples.append(Example(_content(given, is_markdown), answer, left_out))
    return tuple(examples)


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """Splits the text at its headings. Each block has _INPUT, _OUTPUT or "", and its lines."""
    blocks: list[tuple[str, list[str]]] = [("", [])]
    in_examples = False
    for line in text.split("\n"):
        side = next((each for each in (_INPUT, _OUTPUT) if is_heading(each, line)), "")
        current, lines = blocks[-1]
        # A bare "Input" above the examples heads the description of the format.
        if side and (in_examples or re.search(r"(?i)\d|sample|example|copy|例|예제", line)):
            blocks.append((side, []))
        elif not current and is_heading(_EXAMPLES, line):
            in_examples = True
        elif current is _OUTPUT and _ends_answer(line, lines):
            blocks.append(("", []))
        elif lines or line.strip() not in ("", "Copy", "복사", "Скопировать"):
            lines.append(line)
    return blocks


def _ends_answer(line: str, answer: list[str]) -> bool:
    """Tests for a section's heading. As an answer's first line, such a word is the answer."""
    return is_heading(f"{_SECTION}|{_EXAMPLES}", line) and bool(answer or not line.isascii())


def _content(lines: list[str], is_markdown: bool) -> str:
    text = "\n".join(lines)
    if fenced := re.match(_FENCED, text):
        return fenced[1].rstrip()
    return (re.split(_MARKDOWN_BREAK, text)[0] if is_markdown else text).rstrip()


def _without_explanation(block: str, *, in_korean: bool) -> tuple[str, str]:
    """Splits an output from the sentences under it. Returns it, and the first of those."""
    is_sentence = _is_korean_sentence if in_korean else _is_sentence
    lines = block.split("\n")
    if is_sentence(lines[0]):  # the output is in sentences itself
        return block if in_korean else block.partition("\n\n")[0], ""
    for number, line in enumerate(lines[1:], 1):
        if not is_sentence(line):
            continue
        end = number
        # Each symbol of a copied formula has a line, so the sentence may have begun further up.
        if re.match(r"\s+[^\W\dA-Z]|[,.]", line):
            end -= 1
            while end > 1 and any(
                re.fullmatch(_FORMULA_SIGN, each) for each in lines[end - 1 : end + 1]
            ):
                end -= 1
            end -= bool(re.fullmatch(r"[A-Z][a-z]+ ", lines[end - 1]))
        end = max(end, 1)
        return "\n".join(lines[:end]).rstrip(), line.strip() if lines[end - 1].strip() else ""
    return block, ""


def _is_korean_sentence(line: str) -> bool:
    return line.rstrip().endswith("다.")


def _is_sentence(line: str) -> bool:
    """Tests for a sentence in English or Japanese, or the part of one between two formulas."""
    if re.search(r"[ぁ-ヿ。、≤≥×→]|\\[a-z]{2}|\\\(|^\$\w.*\$", line):
        return True
    words = re.findall(r"(?<!\S)[A-Za-z][a-z]+(?=[,.:]?(?:\s|$))", line)
    if re.search(r"[\w)][.:,]\s*$", line) and (words or "=" in line) and re.search("[ =]", line):
        return True
    common = re.search(r"(?i)\b(?:the|is|are|of|we|if|for|there|you|when|in|can|and)\b", line)
    if len(words) >= 2 and line[:1].isupper():
        return common is not None or line.endswith(" ")
    return common is not None and line.startswith((" ", ", "))
